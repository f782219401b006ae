package org.harrow.itest.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.harrow.itest.Gate;
import org.harrow.itest.PluginJar;
import org.harrow.itest.Site;
import org.harrow.itest.browser.InChromium;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A curator's way through the console, in a real browser. */
class ConsoleIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @BeforeAll
    static void needsChromium() {
        InChromium.needsChromium();
    }

    @Test
    void takesACrawlFromPastedSeedsToItsFiles(@TempDir Path home) throws IOException {
        try (Site site = Site.plain()
                        .html("/", "<title>" + MARKUP + "</title><a href=/held>1</a><a href=/calendar/1>2</a>")
                        .page("/held")
                        .page("/added");
                ServedConsole console = new ServedConsole(home, "--auth", ServedConsole.AUTH);
                Tab tab = new Tab(home.resolve("profile"))) {
            Gate gate = site.gate("/held");
            signIn(tab, console);

            tab.click("Start the first crawl");
            tab.type("seeds", site.url("/") + "\n\n");
            tab.type("name", "farm");
            tab.type("time", "soon");
            tab.click("Start crawling");
            assertThat(tab.text("[role=alert]")).contains("limits.max-time");
            tab.evaluate(
                    "{const form = document.querySelector('main form'); form.time.value = ''; form.settings.value = 'politeness.min-delay=0\\npoliteness.max-delay=0\\nhttp.idle-timeout=5m'}");
            tab.click("Start crawling");
            gate.awaitRequest(console.process);
            tab.awaitText("#state", "Running");
            tab.awaitText("#pages", "1");

            watchTheChains(tab, home);
            steer(tab, site);
            tab.click("Overview");
            tab.click("Pause");
            gate.open();
            tab.click("Resume");
            tab.awaitText("#state", "Finished");
            tab.awaitText("#pages", "3");
            assertThat(site.requested()).contains("/added").doesNotContain("/calendar/1");

            review(tab, site);
            edit(tab, home.resolve("jobs/farm/job.yaml"));
            fitsAPhone(tab, console);
            assertThat(tab.errors()).isEmpty();
        }
    }

    private static void signIn(Tab tab, ServedConsole console) {
        tab.open(console.url);
        tab.type("user", "curator");
        tab.type("password", "wrong");
        tab.pressEnter();
        assertThat(tab.text("[role=alert]")).contains("is wrong");
        tab.type("password", "correct horse");
        tab.pressEnter();
        assertThat(tab.text("main")).contains("No jobs yet");
    }

    /** The page is not loaded again: it refreshes itself. */
    private static void watchTheChains(Tab tab, Path home) throws IOException {
        tab.click("Chains");
        assertThat(tab.text("#chains"))
                .containsSubsequence(
                        "Candidate chain", "Fetch chain", "fetch-http", "extract-html", "Disposition chain");

        byte[] plugin = PluginJar.marker("stamp", "1.2.3").build(home);
        Path jar = Files.write(Files.createDirectories(home.resolve("plugins")).resolve("stamp.jar"), plugin);
        tab.awaitText("#chains", "stamp 1.2.3");
        assertThat(tab.text("#chains")).containsSubsequence("Disposition chain", "stamp", "warc");

        Files.delete(jar);
        tab.awaitGone("#chains", "stamp 1.2.3");
    }

    private static void steer(Tab tab, Site site) {
        tab.click("Hosts");
        tab.type("regex", "/calendar/");
        tab.pressEnter();
        assertThat(tab.text("#notice")).contains(site.url("/calendar/1"));
        tab.click("Exclude");
        tab.click("Seeds");
        tab.type("url", site.url("/added") + "\n" + site.url("/"));
        tab.click("Add to the crawl");
        assertThat(tab.text("#notice")).contains("added", "a seed already");
    }

    private static void review(Tab tab, Site site) {
        tab.click("Log");
        tab.type("text", "onerror");
        tab.pressEnter();
        assertThat(tab.text("#log")).contains(MARKUP).doesNotContain("/held");
        tab.click(site.url("/"));
        assertThat(tab.text("#answer")).contains(MARKUP, ".warc.gz");
        tab.click("Why?");
        tab.type("url", site.url("/never"));
        tab.pressEnter();
        assertThat(tab.text("#answer")).contains("no link to it", "would be followed");

        tab.click("Files");
        tab.click("Pack as WACZ");
        assertThat(tab.text("#files")).contains(".warc.gz", ".wacz");
        tab.click("crawl-report.txt");
        assertThat(tab.text("body")).contains("crawl status: Finished");
        tab.open(tab.evaluate("location.origin") + "/jobs/farm/config");
    }

    private static void edit(Tab tab, Path yaml) throws IOException {
        int line = Files.readAllLines(yaml).size() + 1;
        tab.type("text", "descriptoin: A farm");
        tab.click("Save");
        assertThat(tab.text("#problems")).contains("Line " + line, "did you mean 'description'");
        assertThat(tab.text(".gutter .faulty")).isEqualTo(String.valueOf(line));
        tab.evaluate("yaml.value = yaml.value.replace('descriptoin', 'description')");
        tab.click("Save");
        assertThat(yaml).content().endsWith("description: A farm").doesNotContain("\r");
    }

    private static void fitsAPhone(Tab tab, ServedConsole console) {
        tab.narrow();
        for (String path : List.of(
                "/",
                "/new",
                "/jobs/farm",
                "/jobs/farm/seeds",
                "/jobs/farm/log",
                "/jobs/farm/commands/patch",
                "/plugins")) {
            tab.open(console.url + path);
            assertThat(tab.text(".top")).as(path).contains("Sign out");
            assertThat(Integer.parseInt(tab.evaluate("document.documentElement.scrollWidth")))
                    .as(path)
                    .isLessThanOrEqualTo(375);
        }
    }
}
