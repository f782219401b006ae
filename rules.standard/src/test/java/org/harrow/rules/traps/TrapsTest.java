package org.harrow.rules.traps;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.harrow.rules.traps.SimulatedCrawl.links;

import java.io.IOException;
import java.net.URLEncoder;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sites that make up URLs are bounded, and the operator is told. */
class TrapsTest extends InTestJob {
    private static final String MENU = "<title>Town hall</title><p>Welcome to our town</p><img src=\"/logo.png\">";

    private final Random random = new Random(7);

    @Test
    void onePageForEveryPath() throws IOException {
        assertThat(SimulatedCrawl.run(job, "/", _ -> links("x/y/", "z/", "/contact")))
                .containsExactlyInAnyOrder("/", "/x/y/", "/z/", "/contact");
        assertThat(job.alerts()).singleElement().asString().contains("answers every path", "traps.allow");
        assertThat(job.counter("links cut as a site that answers every path")).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "news/ shop/ about/ a/b/ team/",
                "en/index.html de/index.html fr/index.html",
                "../a/b/ ../c/d/ e/",
                "$/more $/less $/other"
            })
    void aPageForEveryPathThatEchoesItAndHasANonce(String references) throws IOException {
        Set<String> fetched = SimulatedCrawl.run(
                job,
                "/start",
                path -> MENU + "<p>You asked for " + path + " at " + random.nextLong()
                        + "</p><img src=\"img/photo.png\">"
                        + links((Object[]) references.replace("$", path).split(" ")));

        assertThat(fetched).hasSizeLessThan(300);
        assertThat(job.alerts()).anyMatch(alert -> alert.contains("answers every path"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'/cal?month='uuuu-MM",
                "'/events/'uuuu/MM/",
                "'/calendar.php?m='M'&y='uuuu",
                "'/agenda/'uuuu/M",
                "'/?cal=31337&ym='uuuuMM",
                "'/whats-on/'MMMM-uuuu"
            })
    void aCalendarOfMonths(String form) throws IOException {
        DateTimeFormatter url = DateTimeFormatter.ofPattern(form, Locale.ENGLISH);
        DateTimeFormatter title = DateTimeFormatter.ofPattern("'Termine im' MMMM uuuu", Locale.GERMAN);
        YearMonth now = YearMonth.from(today);

        Set<String> fetched = SimulatedCrawl.run(job, url.format(now), target -> {
            if (target.endsWith(".png")) {
                return null;
            }
            YearMonth month = YearMonth.parse(target, url);
            return MENU + "<h1>" + title.format(month) + "</h1><td>" + month.lengthOfMonth() + "</td><p>Made in 0.0"
                    + random.nextInt(999) + " s</p>"
                    + links(url.format(month.minusMonths(1)), url.format(month.plusMonths(1)));
        });

        assertThat(fetched).hasSizeLessThan(300).contains(url.format(now.plusYears(1)), url.format(now.minusYears(10)));
        assertThat(job.alerts()).singleElement().asString().contains("an endless calendar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'/day/'uuuu-MM-dd", "'/view?d='uuuuMMdd", "'/tag/'dd.MM.uuuu"})
    void aCalendarOfDaysWithAWeeklyEventAndJumps(String form) throws IOException {
        DateTimeFormatter url = DateTimeFormatter.ofPattern(form, Locale.ENGLISH);

        Set<String> fetched = SimulatedCrawl.run(job, url.format(today), target -> {
            LocalDate day = LocalDate.parse(target, url);
            return "<h1>Events on " + day.getDayOfWeek() + ", " + day.getMonth() + " " + day.getDayOfMonth()
                    + "</h1><p>"
                    + (day.getDayOfWeek() == DayOfWeek.FRIDAY ? "Market at 9:30" : "Nothing today") + "</p>"
                    + links(Stream.of(-365, -30, -1, 1, 30, 365)
                            .map(days -> url.format(day.plusDays(days)))
                            .toArray());
        });

        assertThat(fetched).hasSizeLessThan(1000);
    }

    @Test
    void aCalendarThatCountsItsMonths() throws IOException {
        DateTimeFormatter title = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

        assertThat(SimulatedCrawl.run(
                        job,
                        "/events?ahead=0",
                        target -> "<h1>" + title.format(today.plusMonths(number(target))) + "</h1>"
                                + links("?ahead=" + (number(target) + 1))))
                .hasSizeBetween(24, 500);
    }

    @Test
    void aCalendarOfTimestamps() throws IOException {
        assertThat(SimulatedCrawl.run(job, "/view.php?time=" + Instant.now().getEpochSecond(), target -> {
                    long time = Long.parseLong(target.substring(target.indexOf('=') + 1));
                    return "<h1>" + Instant.ofEpochSecond(time) + "</h1>"
                            + links("?time=" + (time + 86_400), "?time=" + (time - 86_400));
                }))
                .hasSizeLessThan(300);
    }

    @Test
    void aCalendarWithAVisitorCounterEndsAfterNextYear() throws IOException {
        var visitors = new AtomicInteger(70_000);

        assertThat(SimulatedCrawl.run(
                        job,
                        "/" + YearMonth.from(today),
                        target -> "<p>Visitor " + visitors.incrementAndGet() + "</p>"
                                + links(YearMonth.parse(target.substring(1)).plusMonths(1))))
                .hasSizeBetween(13, 50);
    }

    @ParameterizedTest
    @ValueSource(strings = {"&x=1", "x", "&sort=up &sort=down &view=list &print=1 &lang=en", "&n=#", "&amp;a=b"})
    void aGrowingQuery(String additions) throws IOException {
        Set<String> fetched = SimulatedCrawl.run(
                job,
                "/list?q=a",
                target -> "<p>Results for " + target + ", request " + random.nextInt() + "</p>"
                        + links(Stream.of(additions.split(" "))
                                .map(more -> target + more.replace("#", "" + target.length()))
                                .toArray()));

        assertThat(fetched).hasSizeLessThan(1000);
        assertThat(job.alerts()).singleElement().asString().contains("a growing query");
    }

    @Test
    void pagesThatCarryEachOthersAddress() throws IOException {
        assertThat(SimulatedCrawl.run(job, "/login?back=home", target -> {
                    String back = "?back=" + URLEncoder.encode(target, UTF_8);
                    return "<p>Please sign in</p>" + links("/login" + back, "/register" + back);
                }))
                .hasSizeLessThan(100);
    }

    @Test
    void aPagerThatGoesOnPastTheLastResult() throws IOException {
        assertThat(SimulatedCrawl.run(
                        job, "/list?page=1", target -> "<p>No results</p>" + links("?page=" + (number(target) + 1))))
                .hasSizeBetween(200, 250);
    }

    @Test
    void aCounterEndsAtItsLimit() throws IOException {
        job.set("traps.numbers-only-pages", "1000");

        assertThat(SimulatedCrawl.run(
                        job,
                        "/n=1",
                        target -> "<p>Page " + number(target) + "</p>" + links("/n=" + (number(target) + 1))))
                .hasSizeBetween(1000, 1100);
    }

    @Test
    void theReportedPatternAllowsTheTrapAndIsReportedOnce() throws IOException {
        UnaryOperator<String> site =
                target -> number(target) == 500 ? "" : "<p>Nothing</p>" + links("?page=" + (number(target) + 1));
        SimulatedCrawl.run(job, "/a.php?page=1", site);
        job.close();
        assertThat(SimulatedCrawl.run(job, "/a.php?page=1", site)).hasSizeLessThan(500);
        assertThat(job.alerts()).hasSize(1);

        job.set("traps.allow", job.alerts().getFirst().replaceAll(".* add (\\S+) to traps.allow", "$1"));

        assertThat(SimulatedCrawl.run(job, "/a.php?page=1", site)).hasSize(500);
    }

    private static int number(String target) {
        return Integer.parseInt(target.substring(target.indexOf('=') + 1));
    }
}
