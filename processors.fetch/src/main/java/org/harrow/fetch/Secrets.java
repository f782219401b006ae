package org.harrow.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Status;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;

/** Reveals a job's secrets, reading each file or variable once. Any thread may use it. */
public final class Secrets {
    private final LoadingCache<Secret, String> revealed;

    private Secrets(Path jobDirectory) {
        revealed =
                Caffeine.newBuilder().executor(Runnable::run).weakKeys().build(secret -> secret.reveal(jobDirectory));
    }

    public static Secrets of(JobContext job) {
        return job.shared(Secrets.class, () -> new Secrets(job.jobDirectory()));
    }

    /** The problems that revealing these values of a setting would meet, for {@link JobService#check}. */
    public static List<String> check(Setting<?> setting, Stream<Secret> secrets, Path jobDirectory) {
        List<String> problems = new ArrayList<>();
        secrets.forEach(secret -> {
            try {
                secret.reveal(jobDirectory);
            } catch (IllegalArgumentException e) {
                problems.add(setting.key() + ": " + e.getMessage());
            }
        });
        return problems;
    }

    /** The value of an Authorization or Proxy-Authorization header, by RFC 7617. */
    public static String basic(String user, String password) {
        return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }

    /** Fails for now if the secret is missing, so that the host keeps its queue. */
    public String reveal(Secret secret) throws FetchFault {
        try {
            return revealed.get(secret);
        } catch (IllegalArgumentException e) {
            throw FetchFault.forNow(Status.OTHER_PREREQUISITE_FAILED, String.valueOf(e.getMessage()));
        }
    }
}
