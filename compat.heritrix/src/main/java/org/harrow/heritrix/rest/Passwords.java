package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps files that seem to hold a password off the web. Masking could miss one in a comment or an unknown bean. */
final class Passwords {
    private static final Pattern SIGN = Pattern.compile(
            "(?i)password(?![\"']\\s+value=(\"\"|''))\\s*[\"'=:]|formItems|\\b(cookie|authorization)\\s*:|://[^/\\s:@<>\"]++:[^/\\s@<>\"]++@");

    private Passwords() {}

    static void refuseAny(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            if (lines.anyMatch(SIGN.asPredicate())) {
                throw Refusal.forbidden(
                        file.getFileName() + " seems to hold a password, so it is open only on the machine itself.");
            }
        }
    }
}
