package org.harrow.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;

/**
 * Stands in for {@link Launcher}, and runs one command line after another. Between two, every bundle is stopped and
 * started, so that each command meets new services and finds only their classes loaded. It ends with its parent.
 */
public final class RepeatingLauncher {
    private static final Redirection OUT = new Redirection();
    private static final Redirection ERR = new Redirection();

    private RepeatingLauncher() {}

    /**
     * A request on standard input is a working directory, a file each for output and errors, the number of words, and
     * the words. The answer on standard output is one byte, the exit status.
     */
    public static void main(String[] unused) {
        LibraryLogging.configure(false);
        DataInputStream requests = new DataInputStream(System.in);
        PrintStream answers = System.out;
        PrintStream log = System.err;
        System.setIn(InputStream.nullInputStream());
        // Set once, since Gogo wraps the streams that it finds when it starts.
        System.setOut(new PrintStream(OUT, true, UTF_8));
        System.setErr(new PrintStream(ERR, true, UTF_8));
        var _ = ProcessHandle.current().parent().orElseThrow().onExit().thenRun(() -> System.exit(0));
        try {
            answer(requests, answers);
        } catch (IOException | BundleException | RuntimeException e) {
            e.printStackTrace(log);
        }
        System.exit(1);
    }

    private static void answer(DataInputStream requests, PrintStream answers) throws IOException, BundleException {
        Container container = Container.boot(Path.of("felix").toAbsolutePath(), false);
        container.startBundles(Path.of(System.getProperty("harrow.home"), "bundles"));
        Bundle shell = FrameworkUtil.getBundle(container.commandLine().getClass());
        BundleContext framework = shell.getBundleContext().getBundle(0).getBundleContext();
        List<Bundle> booted = bundlesOf(framework);
        while (true) {
            System.setProperty("user.dir", requests.readUTF());
            int status;
            try (var _ = OUT.into(requests.readUTF());
                    var _ = ERR.into(requests.readUTF())) {
                status = container.commandLine().applyAsInt(words(requests));
                stop(bundlesOf(framework));
            }
            answers.write(status);
            answers.flush();
            for (Bundle bundle : booted) {
                bundle.start();
            }
        }
    }

    private static String[] words(DataInputStream requests) throws IOException {
        String[] words = new String[requests.readInt()];
        for (int i = 0; i < words.length; i++) {
            words[i] = requests.readUTF();
        }
        return words;
    }

    private static List<Bundle> bundlesOf(BundleContext framework) {
        List<Bundle> all = List.of(framework.getBundles());
        return all.subList(1, all.size());
    }

    /** In the order of the framework's own shutdown. Plug-ins are taken out; the bundles of a serve stay, stopped. */
    private static void stop(List<Bundle> bundles) throws BundleException {
        String shipped =
                "reference:" + Path.of(System.getProperty("harrow.home")).toUri();
        for (Bundle bundle : bundles.reversed()) {
            if (bundle.getLocation().startsWith(shipped)) {
                bundle.stop();
            } else if (bundle.getState() != Bundle.UNINSTALLED) {
                bundle.uninstall();
            }
        }
    }

    /** Writes to the current command's file, and between commands to nowhere. Any thread may write. */
    private static final class Redirection extends OutputStream {
        private volatile OutputStream target = nullOutputStream();

        Closeable into(String file) throws IOException {
            OutputStream opened = new FileOutputStream(file);
            target = opened;
            return () -> {
                target = nullOutputStream();
                opened.close();
            };
        }

        @Override
        public void write(int value) throws IOException {
            target.write(value);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            target.write(bytes, offset, length);
        }
    }
}
