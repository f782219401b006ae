package org.harrow.seeds.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.settings.Secret;

/** Keeps passwords out of JDBC URLs that are shown, and out of what drivers say. */
final class Passwords {
    private static final String KEY = "[\\w.-]*(?:password|passwd|pwd|secret|token)\\w*\\s*=";

    /** The ways in which drivers spell one: group 1 leads up to it, and group 2 is the password. */
    private static final List<Pattern> IN_URL = Stream.of(
                    "([?&]" + KEY + ")([^&]+)",
                    "([;:,(]\\s*" + KEY + ")(\\{(?:[^}]|}})*+}|(?:\\\\;|[^;])++)",
                    "(//[^/:@?;]*:)(?![0-9]+[/?;,])(.+)(?=@)",
                    "(^jdbc:oracle:\\w+:[^/@]+/)(.+)(?=@)")
            .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
            .toList();

    private Passwords() {}

    static String maskUrl(String url) {
        String masked = url;
        for (Pattern pattern : IN_URL) {
            masked = pattern.matcher(masked).replaceAll("$1" + Secret.MASK);
        }
        return masked;
    }

    /** The text without the password, and without any that the URL holds. */
    static String maskText(String text, String url, String password) {
        Stream<String> inUrl = IN_URL.stream()
                .flatMap(pattern -> pattern.matcher(url).results())
                .flatMap(match -> Stream.of(match.group(2), decoded(match.group(2))));
        return Stream.concat(inUrl, Stream.of(password))
                .filter(secret -> !secret.isEmpty())
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(text, (masked, secret) -> masked.replace(secret, Secret.MASK));
    }

    private static String decoded(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            return text;
        }
    }
}
