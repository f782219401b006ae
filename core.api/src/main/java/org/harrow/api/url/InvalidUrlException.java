package org.harrow.api.url;

import java.util.regex.Pattern;

/**
 * Text that is not a usable URL. The message is one short line without secrets, so it is fit for any log. Bad links are
 * everyday input, so there is no stack trace.
 */
public final class InvalidUrlException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_SHOWN = 200;
    private static final Pattern SCHEME = Pattern.compile("\\s*([a-zA-Z][a-zA-Z0-9+.-]*:)?[/\\\\]{2}");

    private final String reason;
    private final String input;

    InvalidUrlException(String reason, String input) {
        this.reason = reason;
        this.input = printable(masked(input));
    }

    /** What is wrong, without the text itself. */
    public String reason() {
        return reason;
    }

    /** The refused text: shortened, with control characters escaped and anything like a password masked. */
    public String input() {
        return input;
    }

    @Override
    public String getMessage() {
        return reason + ": " + input;
    }

    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }

    /** An unescaped slash in a password is a common cause of failure, so the mask runs to the very last "@". */
    private static String masked(String text) {
        int at = text.lastIndexOf('@');
        if (at < 0) {
            return text;
        }
        var scheme = SCHEME.matcher(text);
        return (scheme.lookingAt() ? scheme.group() : "") + "***" + text.substring(at);
    }

    private static String printable(String text) {
        var shown = new StringBuilder();
        text.codePoints().limit(MAX_SHOWN).forEach(c -> {
            if (Character.isISOControl(c)) {
                shown.append("%%%02X".formatted(c));
            } else {
                shown.appendCodePoint(c);
            }
        });
        return text.codePointCount(0, text.length()) > MAX_SHOWN ? shown + "..." : shown.toString();
    }
}
