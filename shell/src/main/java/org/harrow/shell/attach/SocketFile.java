package org.harrow.shell.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** The shell's socket, in a subfolder of a job or a jobs folder that only its owner can enter. */
record SocketFile(Path folder) {
    /** An address holds 108 bytes on Linux and 104 on macOS, with its terminator. */
    private static final int LONGEST_ADDRESS = 100;

    private static final String NAME = "socket";

    /** Binds or connects. */
    interface Use<T> {
        T at(UnixDomainSocketAddress address) throws IOException;
    }

    static SocketFile in(Path served) {
        return new SocketFile(served.toAbsolutePath().resolve(ShellServer.FOLDER));
    }

    Path path() {
        return folder.resolve(NAME);
    }

    /** Reaches a socket whose path is too long for an address through a short link, which lasts only for the call. */
    <T> T open(Use<T> use) throws IOException {
        if (path().toString().getBytes(UTF_8).length <= LONGEST_ADDRESS) {
            return use.at(UnixDomainSocketAddress.of(path()));
        }
        // Not TMPDIR, which may be just as deep.
        Path scratch = Files.createTempDirectory(Path.of("/tmp"), "harrow-");
        Path link = scratch.resolve("to");
        try {
            return use.at(UnixDomainSocketAddress.of(
                    Files.createSymbolicLink(link, folder).resolve(NAME)));
        } finally {
            Files.deleteIfExists(link);
            Files.delete(scratch);
        }
    }
}
