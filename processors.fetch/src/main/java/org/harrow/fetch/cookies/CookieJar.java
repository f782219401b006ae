package org.harrow.fetch.cookies;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.harrow.api.plugin.Headers;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.spi.PageRequest;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Masked;

/**
 * A job's cookies, by site, in a store behind a cache of bounded size. Any thread may use it.
 *
 * <p>No one can tell which of a site's cookies is the session, so where the crawl is signed in they are all secrets:
 * masked, and held in memory only. After a restart they are imported again, or a new login sets them.
 */
public final class CookieJar {
    private static final Setting<Boolean> ENABLED =
            Setting.of("cookies.enabled", SettingType.BOOLEAN, "true", "Whether cookies are kept and sent.");

    public static final List<Setting<?>> SETTINGS =
            List.of(ENABLED, CookieFile.FILE, SiteCookies.MAX_COUNT, SiteCookies.MAX_KIB);

    private static final long CACHE_BYTES = 8 << 20;

    private final Store store;
    private final Map<String, SiteCookies> imported;
    private final LoadingCache<String, SiteCookies> ordinary;
    private final LoadingCache<String, SiteCookies> secret;

    /** Until there is a cookie, requests need neither the store nor the suffix list. */
    private volatile boolean empty;

    public CookieJar(JobContext job) throws IOException {
        store = job.store("cookies.v1");
        imported = CookieFile.read(job.settings(), job.jobDirectory());
        ordinary = cache(site -> store.get(site).map(SiteCookies::decode).orElse(SiteCookies.NONE));
        secret = cache(site -> imported.containsKey(site) ? requireNonNull(imported.get(site)) : ordinary.get(site));
        empty = imported.isEmpty();
        store.scan("", (_, _) -> {
            empty = false;
            return false;
        });
    }

    public static List<String> check(Settings settings, Path jobDirectory) {
        try {
            CookieFile.read(settings, jobDirectory);
            return List.of();
        } catch (IOException e) {
            return List.of(String.valueOf(e.getMessage()));
        }
    }

    /** Whether the visit's site has cookies that were imported, or were set while the crawl was signed in. */
    public boolean areSecret(Visit visit) {
        if (empty || (imported.isEmpty() && secret.estimatedSize() == 0)) {
            return false;
        }
        String site = Sites.of(visit.url());
        return imported.containsKey(site) || secret.getIfPresent(site) != null;
    }

    /** The value of the Cookie header, which is empty if there is none to send. */
    public Masked header(Visit visit, boolean signedIn) {
        String fromScripts = PageRequest.of(visit).headers().first("Cookie").orElse("");
        if ((empty && fromScripts.isEmpty()) || !visit.settings().get(ENABLED)) {
            return Masked.open("");
        }
        return (signedIn ? secret : ordinary)
                .get(Sites.of(visit.url()))
                .header(visit.url(), System.currentTimeMillis(), signedIn, fromScripts);
    }

    /** Takes a response's cookies at once, since a retry may need them, and stores them when the URI is done. */
    public void receive(Visit visit, Headers headers, boolean signedIn) {
        if (headers.first("Set-Cookie").isEmpty() || !visit.settings().get(ENABLED)) {
            return;
        }
        WebUrl url = visit.url();
        String site = Sites.of(url);
        long now = System.currentTimeMillis();
        List<String> lines = headers.all("Set-Cookie");
        int surplus = Math.max(0, lines.size() - visit.settings().get(SiteCookies.MAX_COUNT));
        // A session that was opened over TLS must not leak through a link to the same host over plain HTTP.
        boolean onlyOverTls = signedIn && url.scheme().equals("https");
        List<Cookie> received = lines.stream()
                .skip(surplus)
                .flatMap(line -> Cookie.parse(line, url, site, now).stream())
                .map(cookie -> onlyOverTls ? cookie.onlyOverTls() : cookie)
                .toList();
        empty = false;
        if (add(signedIn ? secret : ordinary, site, received, visit.settings()) || surplus > 0) {
            visit.annotate("cookieLimit");
        }
        if (!signedIn) {
            visit.onDone(done -> save(site, received, done.settings()));
        }
    }

    /** Adds the cookies again, since the cache may have dropped them. */
    private synchronized void save(String site, List<Cookie> received, Settings settings) throws IOException {
        SiteCookies cookies =
                ordinary.get(site).plus(received, System.currentTimeMillis()).trimmed(settings);
        store.put(site, cookies.encode());
        ordinary.put(site, cookies);
    }

    /** Answers whether cookies were dropped to make room. */
    private synchronized boolean add(
            LoadingCache<String, SiteCookies> jar, String site, List<Cookie> received, Settings settings) {
        SiteCookies all = jar.get(site).plus(received, System.currentTimeMillis());
        SiteCookies kept = all.trimmed(settings);
        jar.put(site, kept);
        return kept.cookies().size() < all.cookies().size();
    }

    private static LoadingCache<String, SiteCookies> cache(Function<String, SiteCookies> loader) {
        return Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(CACHE_BYTES)
                .weigher((String site, SiteCookies cookies) -> site.length() + cookies.weight())
                .build(loader::apply);
    }
}
