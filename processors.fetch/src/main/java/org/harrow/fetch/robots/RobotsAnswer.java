package org.harrow.fetch.robots;

import crawlercommons.robots.SimpleRobotRules;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.url.WebUrl;
import org.harrow.fetch.Answers;

/** What became of a request for robots.txt, or for the target of its redirect. */
sealed interface RobotsAnswer {
    /** What holds where there is no robots.txt. */
    Rules NO_RULES = new Rules(List.of(), Duration.ZERO);

    /** The rules that bind Harrow, longest first, and Allow before a Disallow of the same length. */
    record Rules(List<RobotsRule> rules, Duration crawlDelay) implements RobotsAnswer {
        private static final boolean[] WILDCARDS = new boolean[128];

        static {
            WILDCARDS['*'] = true;
            WILDCARDS['$'] = true;
        }

        /** The line that forbids the URL, if one does. */
        Optional<RobotsRule> forbidding(WebUrl url) {
            if (rules.isEmpty() || url.requestTarget().equals(RobotsBook.PATH)) {
                return Optional.empty();
            }
            String target = SimpleRobotRules.escapePath(url.requestTarget(), WILDCARDS);
            String plain = RobotsRule.withPlainQuery(target);
            boolean alike = plain.equals(target);
            return rules.stream()
                    .filter(rule -> rule.matches(alike || rule.namesQuery() ? plain : target))
                    .findFirst()
                    .filter(rule -> !rule.allows());
        }
    }

    record Moved(WebUrl target) implements RobotsAnswer {}

    record Unreachable(String reason) implements RobotsAnswer {}

    /** A letter for the kind of answer, and then its fields. */
    final class Codec implements Answers.Codec<RobotsAnswer> {
        @Override
        public void write(RobotsAnswer answer, DataOutput out) throws IOException {
            switch (answer) {
                case Rules(List<RobotsRule> rules, Duration crawlDelay) -> {
                    out.writeByte('R');
                    out.writeInt(rules.size());
                    for (RobotsRule rule : rules) {
                        out.writeUTF(rule.pattern());
                        out.writeBoolean(rule.allows());
                    }
                    out.writeLong(crawlDelay.toMillis());
                }
                case Moved(WebUrl target) -> {
                    out.writeByte('M');
                    out.writeUTF(target.toString());
                }
                case Unreachable(String reason) -> {
                    out.writeByte('U');
                    out.writeUTF(reason);
                }
            }
        }

        @Override
        public RobotsAnswer read(DataInput in) throws IOException {
            return switch (in.readByte()) {
                case 'M' -> new Moved(WebUrl.parse(in.readUTF()));
                case 'U' -> new Unreachable(in.readUTF());
                default -> {
                    List<RobotsRule> rules = new ArrayList<>();
                    for (int left = in.readInt(); left > 0; left--) {
                        rules.add(new RobotsRule(in.readUTF(), in.readBoolean()));
                    }
                    yield new Rules(rules, Duration.ofMillis(in.readLong()));
                }
            };
        }
    }
}
