package org.harrow.rules.scope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.rules.Candidates.found;
import static org.harrow.rules.Candidates.seed;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.url.Surt;
import org.harrow.testkit.TestJob;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The default rules against a model that knows nothing of SURTs, tables or caches, and asks each seed in turn. */
class ScopeModelTest {
    private static final List<String> HOSTS =
            List.of("example.org", "blog.example.org", "a.blog.example.org", "examples.org", "my-example.org", "b.net");
    private static final List<String> FOLDERS = List.of("/", "/a/", "/A/", "/ab/", "/a/b/", "/a/b/c/", "/b/");
    private static final List<String> FILES = List.of("", "a", "a.html", "a.html?q", "?q=/a/", "ad.png");
    private static final List<String> HOPS =
            List.of("L", "L", "LL", "LLL", "EL", "RLL", "LE", "LEREEE", "EEEEE", "LR", "LLLE");
    private static final String EXCLUDED = "/ad.";
    private static final int MAX_EMBED_DEPTH = 4;
    private static final int MAX_HOPS = 2;

    /** A URL without its scheme and its {@code www.}, which make no difference. */
    private record Place(String host, String port, String folder, String file) {
        boolean isUnder(Place other) {
            return host.equals(other.host) && port.equals(other.port) && folder.startsWith(other.folder);
        }
    }

    private record Listed(Place seed, String type) {
        boolean covers(Place place) {
            return switch (type) {
                case "page" -> place.equals(seed);
                case "prefix" -> place.isUnder(seed);
                case "host" -> place.host.equals(seed.host) && place.port.equals(seed.port);
                default -> ("." + place.host).endsWith("." + seed.host);
            };
        }
    }

    private final List<Listed> seeds = new ArrayList<>();
    private final List<Place> leftOut = new ArrayList<>();
    private final Random random = new Random();

    static LongStream seeds() {
        return LongStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theRulesAgreeWithTheModelAsSeedsArriveAndTheJobRestarts(long randomSeed, @TempDir Path directory)
            throws IOException {
        random.setSeed(randomSeed);
        TestJob job =
                new TestJob(directory).set("scope.exclude", List.of("/ad\\.")).set("scope.max-hops", "" + MAX_HOPS);
        DefaultRules rules = DefaultRules.start(job);
        for (int step = 0; step < 12; step++) {
            switch (random.nextInt(6)) {
                case 0 -> leaveOut(rules);
                case 1 -> {
                    job.close();
                    rules = DefaultRules.start(job);
                }
                default -> addSeed(rules);
            }
            for (int link = 0; link < 200; link++) {
                check(rules, place(), pick(HOPS), place());
            }
        }
        job.close();
    }

    private void addSeed(DefaultRules rules) {
        Listed listed = new Listed(place(), pick(List.of("page", "page", "prefix", "prefix", "host", "domain")));
        seeds.add(listed);
        rules.job().set("scope.type", listed.type);
        rules.seeds().seedAdded(seed(spell(listed.seed)), rules.job().settings());
    }

    private void leaveOut(DefaultRules rules) {
        Place folder = new Place(pick(HOSTS), "", pick(FOLDERS), "");
        leftOut.add(folder);
        rules.seeds().scopeDirected(new ScopeDirective(false, Surt.prefixOf(spell(folder))));
    }

    private void check(DefaultRules rules, Place place, String hops, Place via) {
        String url = spell(place);
        assertThat(rules.accepts(found(url, hops, spell(via))))
                .as("%s by %s from %s, with %s and without %s", url, hops, via, seeds, leftOut)
                .isEqualTo(isAdmitted(place, hops, via) && !isRestricted(place, hops));
    }

    private boolean isAdmitted(Place place, String hops, Place via) {
        long depth = count(hops.substring(hops.lastIndexOf('L') + 1), 'E');
        return isCovered(place)
                || hops.endsWith("R")
                || (hops.endsWith("E") && (depth <= MAX_EMBED_DEPTH || isCovered(via)));
    }

    private boolean isRestricted(Place place, String hops) {
        return (place.folder + place.file).contains(EXCLUDED)
                || leftOut.stream().anyMatch(place::isUnder)
                || (hops.endsWith("L") && count(hops, 'L') > MAX_HOPS);
    }

    private boolean isCovered(Place place) {
        return seeds.stream().anyMatch(listed -> listed.covers(place));
    }

    private static long count(String hops, char letter) {
        return hops.chars().filter(hop -> hop == letter).count();
    }

    private Place place() {
        return new Place(pick(HOSTS), pick(List.of("", "", "", ":81", ":8100")), pick(FOLDERS), pick(FILES));
    }

    private String spell(Place place) {
        return pick(List.of("http://", "https://", "http://www.", "HTTPS://WWW."))
                + place.host
                + place.port
                + place.folder
                + place.file;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
