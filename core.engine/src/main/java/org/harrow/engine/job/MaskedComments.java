package org.harrow.engine.job;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.RefusedException;
import org.harrow.api.settings.Secret;
import org.harrow.engine.config.YamlFile;

/** A job.yaml without what seems to be a secret in its comments, such as a password that was commented out. */
record MaskedComments(String written) {
    private static final Pattern COMMENT = Pattern.compile("(?<!\\S)#[^\\r\\n]*");
    private static final Pattern SECRET = Pattern.compile("(?i)((?:pass(?:word|wd)|secret|token|authorization|cookie)"
            + "[\"']?[:=][ \\t]*+)(?!env:|file:).+|(://[^/\\s:@]++:)[^/\\s@]++(?=@)");

    String text() {
        return replace(written, MaskedComments::mask);
    }

    /** Puts back the comments that are as they were shown. */
    String restore(String edited) {
        Map<String, Deque<String>> hidden = new HashMap<>();
        COMMENT.matcher(written)
                .results()
                .map(MatchResult::group)
                .forEach(comment -> hidden.computeIfAbsent(mask(comment), _ -> new ArrayDeque<>())
                        .add(comment));
        return replace(
                edited,
                comment -> Objects.requireNonNullElse(
                        hidden.getOrDefault(comment, new ArrayDeque<>()).poll(), comment));
    }

    private static String mask(String comment) {
        return SECRET.matcher(comment).replaceAll("$1$2" + Secret.MASK);
    }

    /** Only the parser knows what is a comment. A secret that came back within a value would be in the open. */
    private static String replace(String text, UnaryOperator<String> change) {
        String changed =
                COMMENT.matcher(text).replaceAll(comment -> Matcher.quoteReplacement(change.apply(comment.group())));
        if (!changed.equals(text) && !settings(changed).equals(settings(text))) {
            throw new RefusedException(
                    "a value holds what looks like a comment with a secret; edit it on the machine itself");
        }
        return changed;
    }

    private static Map<?, ?> settings(String text) {
        return YamlFile.parse(JobFolder.CONFIG, text).map();
    }
}
