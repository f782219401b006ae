package org.harrow.fetch.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hc.core5.net.PercentCodec;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Secret;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.FetchFault;
import org.harrow.fetch.HeaderNames;
import org.harrow.fetch.Masked;
import org.harrow.fetch.Secrets;

/** Gives each request the passwords and secret headers of its own origin. Any thread may use it. */
public final class Authenticator {
    /** Marks a URL that was sent no secrets because its certificate is not valid. */
    public static final String WITHHELD = "credentialsWithheld";

    private static final Setting<List<Account>> ACCOUNTS = Setting.of(
                    "auth.credentials",
                    Entries.type(
                            "{origin, user, password}",
                            List.of("origin", "user", "password"),
                            "password",
                            Account::read),
                    "",
                    "Logins for Basic and Digest authentication, each sent only to its origin, and only once that has"
                            + " asked. An origin without a scheme is https. Give the password as env:NAME or file:PATH.")
            .privileged();

    private static final Setting<Map<String, Map<String, Secret>>> SECRET_HEADERS = Setting.of(
                    "http.secret-headers",
                    SettingType.structured("map of origin to map of secret", Authenticator::readHeaders)
                            .secret(),
                    "",
                    "Request headers that are masked in the archive, by the origin that alone gets them, such as"
                            + " {\"https://api.example.org\": {X-Api-Key: \"env:API_KEY\"}}.")
            .privileged();

    public static final List<Setting<?>> SETTINGS = List.of(ACCOUNTS, SECRET_HEADERS);

    private static final int REMEMBERED_ORIGINS = 1000;
    private static final int MAX_CHALLENGE = 8 << 10;

    private record Account(String origin, String user, Secret password) {
        static Account read(Entries entry) {
            return new Account(
                    Entries.origin(entry.get("origin", SettingType.TEXT)),
                    entry.get("user", SettingType.TEXT),
                    entry.get("password", SettingType.SECRET));
        }
    }

    private final JobContext job;
    private final Secrets secrets;
    private final Set<String> reported = ConcurrentHashMap.newKeySet();
    private final Cache<String, Challenge> challenges = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(REMEMBERED_ORIGINS)
            .build();

    public Authenticator(JobContext job) {
        this.job = job;
        this.secrets = Secrets.of(job);
    }

    public static List<String> check(Settings settings, Path jobDirectory) {
        List<String> problems =
                Secrets.check(ACCOUNTS, settings.get(ACCOUNTS).stream().map(Account::password), jobDirectory);
        Stream<Secret> headers =
                settings.get(SECRET_HEADERS).values().stream().flatMap(byName -> byName.values().stream());
        problems.addAll(Secrets.check(SECRET_HEADERS, headers, jobDirectory));
        return problems;
    }

    public boolean hasSecretsFor(Visit visit) {
        return hasPassword(visit) || !secretHeaders(visit).isEmpty();
    }

    /** The secret headers for a request over a connection that may carry them. */
    public Map<String, Masked> headers(Visit visit, String method) throws FetchFault {
        if (!hasSecretsFor(visit)) {
            return Map.of();
        }
        Map<String, Masked> headers = new LinkedHashMap<>();
        for (Map.Entry<String, Secret> header : secretHeaders(visit).entrySet()) {
            headers.put(header.getKey(), Masked.secret(secrets.reveal(header.getValue())));
        }
        Challenge challenge = challenges.getIfPresent(visit.url().origin());
        if (challenge != null) {
            answer(challenge, visit, method)
                    .ifPresent(value -> headers.put("Authorization", Masked.authorization(value)));
        }
        return Collections.unmodifiableMap(headers);
    }

    /** Learns from a 401 how the origin wants its password, and answers whether to repeat the request. */
    public boolean takeChallenge(Visit visit, Headers headers) {
        if (!hasPassword(visit)
                || visit.annotations().contains(WITHHELD)
                || headers.all("WWW-Authenticate").stream().anyMatch(value -> value.length() > MAX_CHALLENGE)) {
            return false;
        }
        Optional<Challenge> challenge = Challenge.strongestIn(headers);
        // A Digest challenge is always a new one, as its nonce may have run out.
        return challenge.isPresent()
                && !challenge.get().equals(challenges.asMap().put(visit.url().origin(), challenge.get()));
    }

    /** Tells the operator of a 401 from an origin for which there is a password. */
    public void reportRefusal(Visit visit) {
        if (!hasPassword(visit) || visit.annotations().contains(WITHHELD)) {
            return;
        }
        visit.annotate("credentialsRefused");
        if (account(visit).isPresent() && reported.add(visit.url().origin())) {
            job.alert(visit.url() + " answered 401 in spite of the login in " + ACCOUNTS);
        }
    }

    private Optional<String> answer(Challenge challenge, Visit visit, String method) throws FetchFault {
        Optional<Account> account = account(visit);
        if (account.isPresent()) {
            return challenge.answer(account.get().user, secrets.reveal(account.get().password), method, visit.url());
        }
        return withUserinfo(visit)
                .flatMap(url -> challenge.answer(decode(url.username()), decode(url.password()), method, visit.url()));
    }

    private static boolean hasPassword(Visit visit) {
        return account(visit).isPresent() || withUserinfo(visit).isPresent();
    }

    private static Optional<Account> account(Visit visit) {
        List<Account> accounts = visit.settings().get(ACCOUNTS);
        return accounts.isEmpty()
                ? Optional.empty()
                : accounts.stream()
                        .filter(account -> account.origin.equals(visit.url().origin()))
                        .findFirst();
    }

    private static Map<String, Secret> secretHeaders(Visit visit) {
        Map<String, Map<String, Secret>> byOrigin = visit.settings().get(SECRET_HEADERS);
        return byOrigin.isEmpty() ? Map.of() : byOrigin.getOrDefault(visit.url().origin(), Map.of());
    }

    /** The URL itself, or else its seed, if that has a user name and the same origin. */
    private static Optional<WebUrl> withUserinfo(Visit visit) {
        WebUrl source =
                visit.url().username().isEmpty() ? visit.candidate().seed().url() : visit.url();
        return !source.username().isEmpty()
                        && source.origin().equals(visit.url().origin())
                ? Optional.of(source)
                : Optional.empty();
    }

    private static String decode(String userinfo) {
        return PercentCodec.decode(userinfo, UTF_8);
    }

    private static Map<String, Map<String, Secret>> readHeaders(Object value) {
        if (value instanceof Map<?, ?> map && !map.values().stream().allMatch(Map.class::isInstance)) {
            throw new IllegalArgumentException(
                    "name the origin that gets the headers: {\"https://example.org\": {Name: value}}");
        }
        Map<String, Map<String, Secret>> byOrigin = new HashMap<>();
        SettingType.SECRET.map().map().parse(value).forEach((origin, headers) -> {
            headers.keySet().forEach(HeaderNames::check);
            byOrigin.put(Entries.origin(origin), headers);
        });
        return byOrigin;
    }
}
