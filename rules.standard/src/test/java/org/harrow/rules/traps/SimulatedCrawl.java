package org.harrow.rules.traps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.DecideRule;
import org.harrow.api.plugin.Decision;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.Status;
import org.harrow.api.plugin.Visit;
import org.harrow.api.url.WebUrl;
import org.harrow.testkit.Captures;
import org.harrow.testkit.TestJob;

/** Crawls a site that is a function from request target to page, breadth first, through the trap rules and processors. */
final class SimulatedCrawl {
    private static final String ORIGIN = "http://example.org";
    private static final Pattern REFERENCE = Pattern.compile("(href|src)=\"([^\"]*)\"");

    /** Far more than any bounded site of the tests has. */
    private static final int RUNAWAY = 60_000;

    private SimulatedCrawl() {}

    /** The targets that were fetched. The site answers null for 404. */
    static Set<String> run(TestJob job, String seed, UnaryOperator<String> site) throws IOException {
        List<DecideRule> rules = List.of(job.start(new RepeatingPathRule()), job.start(new PathDepthRule()));
        Processor[] processors = {job.start(new RepeatedPages()), job.start(new EndlessLinks())};
        Set<String> fetched = new LinkedHashSet<>();
        Queue<Candidate> queue = new ArrayDeque<>(List.of(Candidate.of(Seed.of(WebUrl.parse(ORIGIN + seed), "test"))));
        Set<WebUrl> seen = new HashSet<>(Set.of(queue.element().url()));
        while (!queue.isEmpty()) {
            assertThat(fetched.size()).as("pages fetched").isLessThan(RUNAWAY);
            Candidate next = queue.remove();
            try (Visit visit = new Visit(next, job.settings(), job.jobDirectory())) {
                if (rules.stream().anyMatch(rule -> rule.decide(visit) == Decision.REJECT)) {
                    continue;
                }
                fetched.add(next.url().requestTarget());
                fetch(visit, site.apply(next.url().requestTarget()));
                job.run(visit, processors);
                assertThat(visit.droppedLinks()).allMatch(cut -> cut.status() == Status.TRAP);
                visit.outlinks().stream()
                        .filter(link -> seen.add(link.url()))
                        .map(next::follow)
                        .forEach(queue::add);
            }
        }
        return fetched;
    }

    static String links(Object... targets) {
        return Stream.of(targets)
                .map(target -> "<a href=\"" + target + "\">more</a>")
                .collect(Collectors.joining());
    }

    private static void fetch(Visit visit, String page) {
        String body = page == null ? "" : page;
        visit.fetched(
                Captures.of(page == null ? 404 : 200, body.getBytes(UTF_8), "Content-Type: text/html; charset=utf-8"));
        REFERENCE
                .matcher(body)
                .results()
                .forEach(found ->
                        visit.addLink(found.group(2), found.group(1).equals("src") ? Hop.EMBED : Hop.LINK, "test"));
    }
}
