package org.harrow.fetch.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;

/** What a robots.txt says to Harrow. */
record RobotsFile(RobotsAnswer.Rules rules, List<String> sitemaps) {
    static final Setting<Integer> MAX_KIB = Setting.of(
            "robots.max-kib",
            SettingType.range(500, 16_384),
            "1024",
            "How many KiB of a robots.txt are read for rules. The whole file is archived.");

    static final Setting<List<String>> NAMES = Setting.of(
            "robots.names",
            SettingType.scalar("product token", RobotsFile::productToken).list(),
            "harrow",
            "The User-agent names in robots.txt that mean this crawl. Add your own if you set user-agent.");

    static RobotsFile read(Visit visit, Capture capture) throws IOException {
        int limit = visit.settings().get(MAX_KIB) << 10;
        String text;
        try (InputStream in = capture.content().open()) {
            text = new String(in.readNBytes(limit), ISO_8859_1);
        }
        if (capture.content().size() > limit || capture.truncation().isPresent()) {
            // Half a rule would be a wider one.
            text = text.substring(0, Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1);
            visit.annotate("robotsTrunc");
        }
        // The parser's search for HTML tags is quadratic. In a path, this is what '<' comes to mean anyway.
        byte[] bytes = text.replace("<", "%3C").getBytes(ISO_8859_1);
        SimpleRobotRules parsed = new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
                .parseContent(
                        visit.url().toString(),
                        bytes,
                        "text/plain",
                        visit.settings().get(NAMES));
        List<RobotsRule> rules = parsed.getRobotRules().stream()
                .filter(rule -> rule.getPrefix().length() <= WebUrl.MAX_LENGTH)
                .map(rule ->
                        new RobotsRule(encodeInnerDollars(RobotsRule.withPlainQuery(rule.getPrefix())), rule.isAllow()))
                .toList();
        Duration crawlDelay = Duration.ofMillis(Math.max(parsed.getCrawlDelay(), 0));
        return new RobotsFile(new RobotsAnswer.Rules(rules, crawlDelay), parsed.getSitemaps());
    }

    /** The parser throws if it is given the wildcard. */
    private static String productToken(String name) {
        if (name.strip().equals("*")) {
            throw new IllegalArgumentException("leave out *; its rules hold anyway where no group names this crawler");
        }
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Only at the end of a pattern does a dollar sign stand for anything but itself. */
    private static String encodeInnerDollars(String pattern) {
        int last = pattern.length() - 1;
        return pattern.length() > WebUrl.MAX_LENGTH / 2 || last < 0
                ? pattern
                : pattern.substring(0, last).replace("$", "%24") + pattern.charAt(last);
    }
}
