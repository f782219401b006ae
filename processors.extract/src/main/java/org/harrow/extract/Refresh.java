package org.harrow.extract;

import java.util.Optional;

/** The value of a Refresh header or its meta tag, read by HTML's "shared declarative refresh steps". */
public final class Refresh {
    private Refresh() {}

    /** Empty if the page only reloads itself, or if browsers ignore the value. */
    public static Optional<String> target(String value) {
        String rest = value.stripLeading();
        int delayEnd = 0;
        while (delayEnd < rest.length() && "0123456789.".indexOf(rest.charAt(delayEnd)) >= 0) {
            delayEnd++;
        }
        if (delayEnd == 0 || delayEnd == rest.length() || ";, \t\n\f\r".indexOf(rest.charAt(delayEnd)) < 0) {
            return Optional.empty();
        }
        rest = rest.substring(delayEnd).stripLeading();
        if (rest.startsWith(";") || rest.startsWith(",")) {
            rest = rest.substring(1).stripLeading();
        }
        if (rest.regionMatches(true, 0, "url", 0, 3)) {
            String afterName = rest.substring(3).stripLeading();
            rest = afterName.startsWith("=") ? afterName.substring(1).stripLeading() : rest;
        }
        if (rest.startsWith("'") || rest.startsWith("\"")) {
            int close = rest.indexOf(rest.charAt(0), 1);
            rest = rest.substring(1, close < 0 ? rest.length() : close);
        }
        return rest.isBlank() ? Optional.empty() : Optional.of(rest);
    }
}
