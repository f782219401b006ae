package org.harrow.seeds.text;

import java.util.Map;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;

/** What one item of a seed list stands for. Parsing throws IllegalArgumentException with words for the operator. */
sealed interface Entry {
    record Start(Seed seed) implements Entry {}

    record Direction(ScopeDirective directive) implements Entry {}

    /** Reads a URL or a directive, which a comment may follow. */
    static Entry parse(String item, String source) {
        String text = withoutComment(strip(item));
        if (text.startsWith("+") || text.startsWith("-")) {
            // "- example.org" is as likely a list's bullet as an order to keep out, and the two are opposites.
            if (text.length() == 1 || isSpace(text.charAt(1))) {
                throw new IllegalArgumentException(
                        "a scope directive has no space after its sign, and a seed has no bullet before it");
            }
            String target = text.substring(1);
            if (target.indexOf('(') < 0 && !target.chars().allMatch(Character::isLetter)) {
                url(target);
            }
            return new Direction(new ScopeDirective(text.charAt(0) == '+', Surt.prefixOf(target)));
        }
        return new Start(Seed.of(url(text), source));
    }

    /** Reads a seed with options and attributes, or a directive, for which they mean nothing. */
    static Entry parse(String item, String source, Map<String, String> columns) {
        Entry entry = parse(item, source);
        if (!(entry instanceof Start(Seed seed))) {
            return entry;
        }
        for (Map.Entry<String, String> column : columns.entrySet()) {
            try {
                seed = seed.withColumn(column.getKey(), column.getValue());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(column.getKey() + ": " + e.getMessage(), e);
            }
        }
        return new Start(seed);
    }

    static boolean isValid(String item) {
        try {
            parse(item, "");
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Reads a URL, and refuses a line that has several. */
    static WebUrl url(String text) {
        WebUrl url = WebUrl.parseListed(text);
        for (int i = 0; i < text.length(); i++) {
            if (isSpace(text.charAt(i))) {
                throw new IllegalArgumentException(
                        "expected one URL, but found a space or tab; write a space in a URL as %20");
            }
        }
        return url;
    }

    /** Also drops the no-break and zero-width characters that come along from documents and joined files. */
    static String strip(String text) {
        int start = 0;
        int end = text.length();
        while (start < end && isPadding(text.charAt(start))) {
            start++;
        }
        while (end > start && isPadding(text.charAt(end - 1))) {
            end--;
        }
        return text.substring(start, end);
    }

    default void sendTo(SeedSink sink) {
        switch (this) {
            case Start(Seed seed) -> sink.add(seed);
            case Direction(ScopeDirective directive) -> sink.direct(directive);
        }
    }

    private static String withoutComment(String text) {
        for (int hash = text.indexOf('#', 1); hash > 0; hash = text.indexOf('#', hash + 1)) {
            if (isSpace(text.charAt(hash - 1))) {
                return strip(text.substring(0, hash));
            }
        }
        return text;
    }

    private static boolean isSpace(char c) {
        return c <= ' ' || (c >= 0xa0 && Character.isSpaceChar(c));
    }

    private static boolean isPadding(char c) {
        return isSpace(c) || (c >= 0xa0 && Character.getType(c) == Character.FORMAT);
    }
}
