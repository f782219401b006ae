package org.harrow.shell.attach;

import java.io.Closeable;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.harrow.api.control.RefusedException;
import org.harrow.shell.command.Caller;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;

/**
 * Answers shells on a folder's socket, each on its own thread. Those threads are never interrupted, not even when their
 * client has gone: an interrupt would invalidate a job's database.
 */
public final class ShellServer implements Closeable {
    /** Within the job or the jobs folder. */
    public static final String FOLDER = ".shell";

    /** How long the end of the process waits for answers, such as that to the command which ended it. */
    private static final Duration LAST_ANSWERS = Duration.ofSeconds(2);

    private final SocketFile socket;
    private final FileChannel lock;
    private final Services services;
    private final ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    private final ReadWriteLock answering = new ReentrantReadWriteLock();

    private ShellServer(SocketFile socket, FileChannel lock, Services services) throws IOException {
        this.socket = socket;
        this.lock = lock;
        this.services = services;
    }

    /** Makes the folder if need be, and takes the sole right to listen in it. The system ends that with the process. */
    public static ShellServer claim(Path folder, Services services) throws IOException {
        SocketFile socket = SocketFile.in(folder);
        FileChannel lock;
        try {
            Files.createDirectories(folder);
            Files.createDirectories(socket.folder());
            lock = FileChannel.open(
                    socket.folder().resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            String problem = Output.describe(e).replace(folder + ": ", "");
            throw new RefusedException("cannot use the folder " + folder + ": " + problem, e);
        }
        if (lock.tryLock() == null) {
            lock.close();
            throw new RefusedException(folder + " is in use by another Harrow process; 'harrow shell' attaches to it");
        }
        return new ShellServer(socket, lock, services);
    }

    public void listen() throws IOException {
        var ownerOnly = PosixFilePermissions.fromString("rwx------");
        Files.setPosixFilePermissions(socket.folder(), ownerOnly);
        if (!Files.getPosixFilePermissions(socket.folder(), LinkOption.NOFOLLOW_LINKS)
                .equals(ownerOnly)) {
            throw new IOException(socket.folder() + " cannot be made private to its owner");
        }
        // With the lock held, a socket that is there is a dead process's.
        Files.deleteIfExists(socket.path());
        socket.open(channel::bind);
        Files.setPosixFilePermissions(socket.path(), PosixFilePermissions.fromString("rw-------"));
        Thread.ofPlatform().name("shell-socket").daemon().start(this::accept);
    }

    private void accept() {
        while (channel.isOpen()) {
            try {
                Wire wire = new Wire(channel.accept());
                Thread.ofPlatform().name("shell").daemon().start(() -> converse(wire));
            } catch (IOException _) {
                // Closed, or out of file descriptors for now.
                LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
            }
        }
    }

    private void converse(Wire wire) {
        try (wire) {
            List<String> hello = wire.receive().words();
            if (!hello.getFirst().equals(Wire.VERSION)) {
                wire.receive();
                wire.send(
                        Wire.ERR,
                        List.of("harrow: that process is Harrow " + services.version()
                                + "; attach with the same version"));
                wire.send(Wire.STATUS, List.of(String.valueOf(Output.REFUSED)));
                return;
            }
            Caller caller = new Caller(
                    Path.of(hello.get(1)),
                    Optional.of(hello.get(2)).filter(job -> !job.isEmpty()).map(Path::of),
                    true);
            try (Session session =
                    new Session(services, caller, new Output(wire.lines(Wire.OUT), wire.lines(Wire.ERR)))) {
                while (channel.isOpen()) {
                    answer(wire.receive(), session, wire);
                }
            }
        } catch (IOException _) {
            // The client has left.
        }
    }

    private void answer(Wire.Message request, Session session, Wire wire) throws IOException {
        answering.readLock().lock();
        try {
            if (request.kind() == Wire.COMPLETE) {
                wire.send(Wire.COMPLETE, session.complete(request.words()));
            } else {
                int status = request.kind() == Wire.RUN
                        ? session.run(request.words())
                        : session.evaluate(request.words().getFirst());
                wire.send(Wire.STATUS, List.of(String.valueOf(status)));
            }
        } finally {
            answering.readLock().unlock();
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            channel.close();
            Files.deleteIfExists(socket.path());
            if (answering.writeLock().tryLock(LAST_ANSWERS.toMillis(), TimeUnit.MILLISECONDS)) {
                answering.writeLock().unlock();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
