package org.harrow.fetch.robots;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.file.Path;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;
import org.harrow.testkit.internal.Fuzzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = Fuzzer.SECONDS, matches = ".+")
class RobotsFuzzTest {
    @Test
    void robotsFiles(@TempDir Path folder) {
        try (TestJob job = new TestJob(folder)) {
            Visit visit = job.visit("http://site.test/robots.txt");
            new Fuzzer(
                            "User-agent: *\nDisallow: /a*b*c$\nAllow: /%7Ea/*.png\nCrawl-delay: 1.5\nSitemap: http://site.test/s.xml\n",
                            "\u00ef\u00bb\u00bfuser-agent: harrow # c\r\ndisallow: *a$b\r\nallow: /$\r\n")
                    .run("robots.txt", text -> {
                        RobotsFile file = RobotsFile.read(visit, Captures.of(200, text.getBytes(ISO_8859_1)));
                        for (RobotsRule rule : file.rules().rules()) {
                            rule.matches("/");
                            rule.matches("/a/b/c.png");
                            rule.matches(rule.pattern().replace("*", "a"));
                        }
                    });
        }
    }
}
