package org.harrow.shell.attach;

import java.io.IOException;
import java.net.SocketException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.harrow.shell.command.Caller;

/**
 * Where a process may be listening.
 *
 * @param folder a jobs folder or a job's
 * @param job the job that commands are meant for
 */
public record Endpoint(Path folder, Optional<Path> job) {
    /** Whether a process listens there; a socket that a killed one left behind does not count. */
    public boolean answers() throws IOException {
        SocketFile socket = SocketFile.in(folder);
        if (!Files.exists(socket.path())) {
            return false;
        }
        try (var _ = socket.open(SocketChannel::open)) {
            return true;
        } catch (SocketException _) {
            return false;
        }
    }

    public ShellClient connect() throws IOException {
        Wire wire = new Wire(SocketFile.in(folder).open(SocketChannel::open));
        wire.send(
                Wire.HELLO,
                List.of(
                        Wire.VERSION,
                        Caller.here().toString(),
                        job.map(Path::toString).orElse("")));
        return new ShellClient(wire);
    }
}
