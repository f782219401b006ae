package org.harrow.heritrix.secrets;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.settings.Secret;

/** Finds what seems to be a secret in a file's text. It works on the text itself, so comments and idle beans count. */
final class Spots {
    static final Pattern SECRET_NAME = Pattern.compile("(?i)password|formItems");

    private static final Pattern MARKUP = Pattern.compile(
            "<!--|-->|<(?<closing>/?)(?<name>[\\w:-]++)(?<attributes>(?:[^<>\"']++|\"[^\"<]*+\"|'[^'<]*+')*+)>");
    private static final Pattern NAME = attribute("name|key");
    private static final Pattern VALUE = attribute("value");

    /** An attribute or an override, a header, and a URL's userinfo. The secret is the one group that matched. */
    private static final Pattern WRITTEN = Pattern.compile("(?i)"
            + "(?:\\.\\w{0,50}password[ \\t]++[=:]?|(?:password|formItems)[^\\s=:\"'<>]{0,200}+[ \\t]*+[=:]"
            + "|\\b(?:cookie|authorization)[ \\t]*+:)[ \\t]*+"
            + "(?:\"([^\"\\r\\n]*+)\"|'([^'\\r\\n]*+)'|((?:\\\\\\r?\\n|(?!</|-->|]]>|[\"'] ?/?>)[^\\r\\n])++))"
            + "|://[^/\\s:@<>\"]++:([^/\\s@<>\"]++)@");

    /** Where a secret stands. {@code label} tells the kind of place, and is the same after an edit elsewhere. */
    record Spot(String label, int start, int end) {}

    private final String text;
    private final List<Spot> found = new ArrayList<>();

    private Spots(String text) {
        this.text = text;
    }

    /** In order, and none within another. */
    static List<Spot> in(String text) {
        Spots spots = new Spots(text);
        spots.findInElements();
        spots.findWritten();
        spots.found.sort(Comparator.comparingInt(Spot::start));
        List<Spot> apart = new ArrayList<>();
        for (Spot spot : spots.found) {
            if (apart.isEmpty() || spot.start >= apart.getLast().end) {
                apart.add(spot);
            } else {
                Spot earlier = apart.removeLast();
                apart.add(new Spot(earlier.label, earlier.start, Math.max(earlier.end, spot.end)));
            }
        }
        return apart;
    }

    static String replace(String text, List<Spot> spots, Function<Spot, String> replacement) {
        StringBuilder result = new StringBuilder(text.length());
        int copied = 0;
        for (Spot spot : spots) {
            result.append(text, copied, spot.start).append(replacement.apply(spot));
            copied = spot.end;
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** All values and text of an element with a secret's name, such as {@code <property name="formItems">}. */
    private void findInElements() {
        String secretElement = "";
        String label = "";
        boolean inComment = false;
        boolean openedInComment = false;
        int previous = 0;
        for (Matcher markup = MARKUP.matcher(text); markup.find(); previous = markup.end()) {
            if (!secretElement.isEmpty()) {
                add(label + (inComment ? " remark" : " text"), previous, markup.start());
            }
            String element = markup.group("name");
            if (element == null) {
                inComment = markup.group().equals("<!--");
                secretElement = openedInComment ? "" : secretElement;
            } else if (!markup.group("closing").isEmpty()) {
                secretElement = element.equals(secretElement) && inComment == openedInComment ? "" : secretElement;
            } else {
                Matcher name = NAME.matcher(text).region(markup.start(), markup.end());
                String named = name.find() ? name.group(2) : "";
                if (secretElement.isEmpty() && !SECRET_NAME.matcher(named).find()) {
                    continue;
                }
                label = named.isEmpty() ? label : named;
                Matcher value = VALUE.matcher(text).region(markup.start(), markup.end());
                if (value.find()) {
                    add(label + (inComment ? " remark " : " ") + value.group(1), value.start(2), value.end(2));
                }
                if (secretElement.isEmpty() && !markup.group("attributes").endsWith("/")) {
                    secretElement = element;
                    openedInComment = inComment;
                }
            }
        }
    }

    private void findWritten() {
        for (Matcher written = WRITTEN.matcher(text); written.find(); ) {
            for (int group = 1; group <= written.groupCount(); group++) {
                if (written.start(group) >= 0) {
                    add(
                            text.substring(written.start(), written.start(group)),
                            written.start(group),
                            written.end(group));
                }
            }
        }
    }

    private void add(String label, int start, int end) {
        String value = text.substring(start, end);
        if (isLiteral(value.strip())) {
            found.add(new Spot(
                    label,
                    end - value.stripLeading().length(),
                    start + value.stripTrailing().length()));
        }
    }

    /** As opposed to nothing, or a reference to the environment or a file. */
    static boolean isLiteral(String value) {
        return Secret.MASK.equals(new Secret(value).toString());
    }

    private static Pattern attribute(String names) {
        return Pattern.compile("\\s(?:" + names + ")\\s*+=\\s*+([\"'])((?:(?!\\1).)*+)", Pattern.DOTALL);
    }
}
