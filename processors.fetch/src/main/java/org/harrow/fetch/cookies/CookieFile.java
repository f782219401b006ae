package org.harrow.fetch.cookies;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.WebUrl;

/** Reads a browser's cookies.txt, in Netscape's format. */
final class CookieFile {
    static final Setting<Optional<Path>> FILE = Setting.of(
                    "cookies.file",
                    SettingType.PATH.optional(),
                    "",
                    "A browser's cookies.txt to start with. Its cookies are secrets. It is read when the job starts or continues.")
            .privileged();

    private static final String HTTP_ONLY = "#HttpOnly_";
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

    /** Domain, subdomains, path, secure, expiry, name, value. Editors turn tabs into spaces, and drop a final one. */
    private static final Pattern LINE = Pattern.compile(
            "(?is)(\\S+)\\s+(TRUE|FALSE)\\s+(\\S+)\\s+(TRUE|FALSE)\\s+(-?\\d{1,18})(?:\\.\\d*)?(?:\\t| +)(\\S*)\\s*(.*)");

    private CookieFile() {}

    /** The job's cookies by site. The message of a failure is for the operator, and quotes nothing from the file. */
    static Map<String, SiteCookies> read(Settings settings, Path jobDirectory) throws IOException {
        Optional<Path> file = settings.get(FILE).map(jobDirectory::resolve);
        if (file.isEmpty()) {
            return Map.of();
        }
        if (!Files.isReadable(file.get()) || Files.isDirectory(file.get())) {
            throw new IOException(FILE + ": " + file.get() + " cannot be read");
        }
        Map<String, SiteCookies> bySite = new HashMap<>();
        long now = System.currentTimeMillis();
        try (BufferedReader lines = Files.newBufferedReader(file.get(), ISO_8859_1)) {
            int number = 1;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), number++) {
                String text = withoutPrefix(withoutPrefix(line, BYTE_ORDER_MARK).trim(), HTTP_ONLY);
                if (text.isEmpty() || text.startsWith("#")) {
                    continue;
                }
                Optional<Cookie> cookie = parse(text);
                Optional<WebUrl> home = cookie.flatMap(parsed -> WebUrl.tryParse("http://" + parsed.domain()));
                if (cookie.isEmpty()) {
                    throw new IOException(
                            "%s: line %d of %s is not a cookie in Netscape's format, seven fields between tabs"
                                    .formatted(FILE, number, file.get()));
                }
                // A browser's file also has the cookies of its extensions, which belong to no site.
                if (home.isPresent() && cookie.get().isWellFormed()) {
                    String site = Sites.of(home.get());
                    bySite.put(site, bySite.getOrDefault(site, SiteCookies.NONE).plus(List.of(cookie.get()), now));
                }
            }
        }
        return Map.copyOf(bySite);
    }

    private static Optional<Cookie> parse(String line) {
        Matcher fields = LINE.matcher(line);
        if (!fields.matches()) {
            return Optional.empty();
        }
        long seconds = Long.parseLong(fields.group(5));
        return Optional.of(new Cookie(
                fields.group(6),
                fields.group(7),
                Cookie.withoutLeadingDot(fields.group(1)),
                !Boolean.parseBoolean(fields.group(2)),
                fields.group(3),
                Boolean.parseBoolean(fields.group(4)),
                seconds <= 0 ? Cookie.SESSION : TimeUnit.SECONDS.toMillis(seconds)));
    }

    private static String withoutPrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }
}
