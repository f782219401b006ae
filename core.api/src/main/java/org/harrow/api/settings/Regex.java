package org.harrow.api.settings;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * An operator's Java regular expression, which cannot stall a crawl: a match that backtracks without end throws
 * IllegalStateException. Immutable; any thread may use it.
 */
public final class Regex {
    /** Enough for a quadratic pattern on a URL of 4,000 characters; used up within some tens of milliseconds. */
    private static final int MAX_READS = 20_000_000;

    private final Pattern pattern;

    /** Compiles the expression, or throws IllegalArgumentException with a one-line reason. */
    public Regex(String expression) {
        try {
            this.pattern = Pattern.compile(expression);
        } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                    "'" + expression + "' is not a regular expression: " + e.getDescription(), e);
        }
    }

    public boolean isFoundIn(String text) {
        return pattern.matcher(new Metered(text)).find();
    }

    public boolean matchesWhole(String text) {
        return pattern.matcher(new Metered(text)).matches();
    }

    /** As {@link Matcher#replaceAll(String)}. */
    public String replaceAll(String text, String replacement) {
        return pattern.matcher(new Metered(text)).replaceAll(replacement);
    }

    @Override
    public String toString() {
        return pattern.pattern();
    }

    private final class Metered implements CharSequence {
        private final String text;
        private int reads;

        Metered(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads > MAX_READS) {
                throw new IllegalStateException("the regular expression '" + pattern + "' backtracks without end");
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
