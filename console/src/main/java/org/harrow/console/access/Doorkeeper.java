package org.harrow.console.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiPredicate;
import org.harrow.api.control.Job;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebAccess;

/** Admits the account's user, and keeps that user within a job's folder. Any thread may call it. */
public final class Doorkeeper implements WebAccess {
    private static final Set<String> ENGINE_FOLDERS = Set.of("state", "checkpoints", "scratch");

    private final Account account;
    private final Guesses guesses = new Guesses(InstantSource.system());

    public Doorkeeper(Account account) {
        this.account = account;
    }

    @Override
    public Admission authenticate(String client, BiPredicate<String, String> proof) {
        return guesses.attempt(client, () -> proof.test(account.user(), account.password()));
    }

    @Override
    public Path resolve(Job job, String relativePath) {
        return within(job.directory(), relativePath);
    }

    static Path within(Path folder, String relativePath) {
        try {
            Path root = folder.toRealPath();
            Path named = root.resolve(relativePath);
            if (isOpen(root, named)) {
                Path existing = named;
                while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                    existing = existing.resolve("..").normalize();
                }
                Path real = existing.toRealPath().resolve(existing.relativize(named));
                if (isOpen(root, real)) {
                    return real;
                }
            }
        } catch (IOException | InvalidPathException _) {
            // A link that leads nowhere is refused in the same words, which tell nothing about what is outside.
        }
        throw new RefusedException("'" + Printable.line(relativePath) + "' is not open to the web");
    }

    private static boolean isOpen(Path root, Path path) {
        if (!path.startsWith(root)) {
            return false;
        }
        for (int i = root.getNameCount(); i < path.getNameCount(); i++) {
            String name = path.getName(i).toString().toLowerCase(Locale.ROOT);
            if (name.startsWith(".") || (i == root.getNameCount() && ENGINE_FOLDERS.contains(name))) {
                return false;
            }
        }
        return true;
    }
}
