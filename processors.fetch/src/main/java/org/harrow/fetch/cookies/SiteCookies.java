package org.harrow.fetch.cookies;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Masked;

/** The cookies of one site, oldest first. Immutable. */
record SiteCookies(List<Cookie> cookies) {
    static final SiteCookies NONE = new SiteCookies(List.of());

    static final Setting<Integer> MAX_COUNT = Setting.of(
            "cookies.max-per-site",
            SettingType.range(1, 10_000),
            "180",
            "The most cookies kept for one registrable domain. The oldest go first, and the URL is marked cookieLimit.");

    static final Setting<Integer> MAX_KIB = Setting.of(
            "cookies.max-kib-per-site",
            SettingType.range(8, 1024),
            "64",
            "Like cookies.max-per-site, for the KiB of all of a domain's cookies together.");

    private static final int COOKIE_OVERHEAD = 200;

    /** These cookies and the received ones, without the expired. */
    SiteCookies plus(List<Cookie> received, long now) {
        List<Cookie> merged = new ArrayList<>(cookies);
        for (Cookie cookie : received) {
            merged.removeIf(cookie::replaces);
            merged.add(cookie);
        }
        merged.removeIf(cookie -> cookie.expires() <= now);
        return new SiteCookies(merged);
    }

    /** The newest cookies that fit the limits. */
    SiteCookies trimmed(Settings settings) {
        int first = cookies.size();
        int room = settings.get(MAX_KIB) << 10;
        while (first > 0
                && cookies.size() - first < settings.get(MAX_COUNT)
                && cookies.get(first - 1).size() <= room) {
            room -= cookies.get(--first).size();
        }
        return first == 0 ? this : new SiteCookies(List.copyOf(cookies.subList(first, cookies.size())));
    }

    /** The value of the Cookie header: longer paths first, then what only a browser's own header has. */
    Masked header(WebUrl url, long now, boolean secret, String browserHeader) {
        Function<String, Masked> mask = secret ? Masked::secret : Masked::open;
        List<Map.Entry<String, Masked>> pairs = cookies.stream()
                .filter(cookie -> cookie.isFor(url, now))
                .sorted(Comparator.comparingInt(cookie -> -cookie.path().length()))
                .map(cookie -> Map.entry(cookie.name(), mask.apply(cookie.value())))
                .collect(Collectors.toCollection(ArrayList::new));
        for (String pair : browserHeader.split("; ", -1)) {
            int equals = pair.indexOf('=');
            String name = pair.substring(0, Math.max(0, equals));
            if (!pair.isEmpty()
                    && pairs.stream().noneMatch(known -> known.getKey().equals(name))) {
                pairs.add(Map.entry(name, mask.apply(pair.substring(equals + 1))));
            }
        }
        return Masked.join(pairs, "; ");
    }

    /** Roughly the bytes of memory that it takes. */
    int weight() {
        return COOKIE_OVERHEAD
                + cookies.stream()
                        .mapToInt(cookie -> COOKIE_OVERHEAD + cookie.size())
                        .sum();
    }

    byte[] encode() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        for (Cookie cookie : cookies) {
            out.writeUTF(cookie.name());
            out.writeUTF(cookie.value());
            out.writeUTF(cookie.domain());
            out.writeBoolean(cookie.hostOnly());
            out.writeUTF(cookie.path());
            out.writeBoolean(cookie.secure());
            out.writeLong(cookie.expires());
        }
        return bytes.toByteArray();
    }

    static SiteCookies decode(byte[] bytes) {
        List<Cookie> cookies = new ArrayList<>();
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            while (in.available() > 0) {
                cookies.add(new Cookie(
                        in.readUTF(),
                        in.readUTF(),
                        in.readUTF(),
                        in.readBoolean(),
                        in.readUTF(),
                        in.readBoolean(),
                        in.readLong()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException("stored cookies are damaged", e);
        }
        return new SiteCookies(cookies);
    }
}
