package org.harrow.itest.browser;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.harrow.itest.ConcurrentTest;
import org.harrow.itest.Gate;
import org.harrow.itest.HarrowProcess;
import org.harrow.itest.Site;
import org.harrow.itest.console.ServedConsole;

class ExploreIT extends InChromium {
    /** Every view has a clock, a counter and ids that are new each time. */
    private static final String APPLICATION = shell("<header></header><footer></footer>", """
            let ticks = 0;
            const tick = () => {
              document.querySelector('header').textContent = new Date().toLocaleTimeString();
              document.querySelector('footer').textContent = 'Up for ' + ticks++;
            };
            tick();
            setInterval(tick, 100);
            const add = (tag, text, onclick, more) => main.appendChild(Object.assign(document.createElement(tag),
                {textContent: text, id: 'id' + Math.random(), onclick}, more));
            async function home(tab) {
              const {text} = await json('/api/tab/' + tab);
              main.replaceChildren();
              for (const name of ['one', 'two']) add('span', name).addEventListener('click', () => home(name));
              add('p', text);
              if (tab === 'two') {
                add('button', 'List', () => history.pushState(0, '', '/list') ?? list(1));
                add('button', 'Like', () => fetch('/api/like', {method: 'POST'}));
                add('button', 'Delete', () => fetch('/api/wipe'));
                add('button', 'Bye', () => location = '/logout');
                add('a', 'Sign out', null, {href: '/signout'});
                add('a', 'Plain', null, {href: '/plain'});
                add('form', '', null, {action: '/search', innerHTML: '<button>Search</button>'});
              }
            }
            async function list(pages) {
              const rows = await Promise.all(Array.from({length: pages}, (_, page) => json('/api/list/' + (page + 1))));
              main.replaceChildren();
              rows.forEach(row => add('p', row.text));
              if (pages < 3) add('button', 'Load more', () => list(pages + 1));
            }
            location.pathname === '/list' ? list(1) : home('one');
            """);

    private static final String ENDLESS = shell("", """
            let count = 0;
            main.innerHTML = '<p>Step 0</p><button>Next</button>';
            main.lastChild.onclick = () => main.firstChild.textContent = 'Step ' + ++count;
            """);

    @ConcurrentTest
    void findsExactlyTheStatesAndUrls() throws IOException {
        try (Site site =
                Site.plain().html("/", APPLICATION).html("/list", APPLICATION).page("/plain")) {
            for (String data : List.of("tab/one", "tab/two", "list/1", "list/2", "list/3")) {
                site.route("/api/" + data, json("{\"text\": \"" + data + "\"}"));
            }
            try (HarrowProcess harrow = crawl(site.url("/"), "--explore")) {
                harrow.expectExit(0);
            }

            List<String> expected = List.of(
                    "/robots.txt",
                    "/",
                    "/list",
                    "/plain",
                    "/api/tab/one",
                    "/api/tab/two",
                    "/api/list/1",
                    "/api/list/2",
                    "/api/list/3");
            assertThat(site.requested()).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(captured(site)).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(listed(site))
                    .containsExactly(
                            "/ | 5 | exhausted",
                            "/ | 0 | /",
                            "/ | 1 | / | two",
                            "/ | 2 | /list | two > List",
                            "/ | 3 | /list | two > List > Load more",
                            "/ | 4 | /list | two > List > Load more > Load more");
            archive().validate();
            try (ServedConsole console = new ServedConsole(folder, "--jobs", ".", "--auth", ServedConsole.AUTH)) {
                assertThat(console.get("/jobs/job/states").expect(200).text())
                        .contains("aria-current=\"page\">States<", ">exhausted<", site.url("/list"))
                        .containsPattern("<td>two &gt; List &gt; Load more &gt; Load more</td><td>[^<]*list/3")
                        .doesNotContain(">Cluster<");
                assertThat(console.get("/jobs/job/states?url=elsewhere").text()).contains("No explored page matches");
            }
        }
    }

    @ConcurrentTest
    void endsWithOneReason() throws IOException {
        try (Site site = Site.plain()
                .html("/states/", ENDLESS)
                .html("/depth/", ENDLESS)
                .html("/time/", ENDLESS)
                .html("/off/", ENDLESS)) {
            AtomicInteger loads = new AtomicInteger();
            site.html("/stopped/", shell("<button onclick=\"fetch('/held')\">Wait</button>", ""));
            site.html(
                    "/error/",
                    shell(
                            "<button onclick=this.remove()>One</button><button onclick=this.remove()>Two</button>",
                            "main.innerHTML = '<p>More</p>'.repeat(await json('/loads?' + Math.random()));"));
            site.route(
                    "/loads",
                    exchange -> json(Integer.toString(loads.incrementAndGet())).handle(exchange));
            Gate held = site.gate("/held");
            String sheets = Stream.of(
                            "states explore.max-states: 2",
                            "depth explore.max-depth: 2",
                            "time explore.max-time: 1s",
                            "off render.mode: 'off'")
                    .map(sheet -> sheet.split(" ", 2))
                    .map(sheet -> "{match: ['%s'], set: {%s}}".formatted(site.url("/" + sheet[0] + "/"), sheet[1]))
                    .collect(Collectors.joining(", ", "sheets=[", "]"));
            try (HarrowProcess harrow = crawl(
                    site.url("/states/"),
                    site.url("/depth/"),
                    site.url("/time/"),
                    site.url("/off/"),
                    site.url("/error/"),
                    site.url("/stopped/"),
                    "--explore",
                    "--set",
                    sheets)) {
                held.awaitRequest(harrow);
                harrow.signal("INT");
                harrow.expectExit(130);
            }

            assertThat(listed(site))
                    .startsWith(
                            "/depth/ | 3 | exhausted",
                            "/error/ | 2 | error",
                            "/states/ | 2 | state-limit",
                            "/stopped/ | 1 | stopped");
            assertThat(archive().logged(site.url("/time/")).annotations())
                    .containsExactly("rendered", "explored:time-limit");
            assertThat(archive().logged(site.url("/off/")).annotations()).isEmpty();
        }
    }

    /** The rows of {@code harrow states}, without what the states show. */
    private List<String> listed(Site site) throws IOException {
        String json = HarrowProcess.warm(folder)
                .run("states", "--out", "job", "--json")
                .expectExit(0)
                .out()
                .replace(site.url(""), "");
        return Pattern.compile("\\{\\s*(\"page\".*?),\\s*\"(shows|detail)\"", Pattern.DOTALL)
                .matcher(json)
                .results()
                .map(row -> Stream.of(row.group(1).split(",", -1))
                        .map(field -> field.split(":", 2)[1].replace("\"", "").strip())
                        .filter(value -> !value.isEmpty())
                        .collect(Collectors.joining(" | ")))
                .toList();
    }
}
