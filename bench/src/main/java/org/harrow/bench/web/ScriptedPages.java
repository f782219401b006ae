package org.harrow.bench.web;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@link SmallPages} that all load one script. Every tenth is an empty shell, which the script fills from JSON. The JSON
 * names a further page by number only, so no crawler finds all the pages without running the script.
 */
public record ScriptedPages(int articles) implements Content {
    private static final int ONE_IN = 10;
    private static final Pattern NUMBERED = Pattern.compile("/(articles|data|notes)/(\\d{1,9})(\\.html)?");
    private static final String SCRIPT_TAG = "<script type=module src=/site.js></script>";
    private static final String SCRIPT = """
            const main = document.querySelector('main[data-number]');
            if (main) {
              const {html, note} = await (await fetch(['', 'data', main.dataset.number].join('/'))).json();
              main.innerHTML = html;
              main.appendChild(document.createElement('a')).href = ['', 'notes', note].join('/');
            }
            """;

    @Override
    public Optional<Resource> find(int host, String path) {
        if (path.equals("/site.js")) {
            return Optional.of(resource("text/javascript", SCRIPT));
        }
        Matcher numbered = NUMBERED.matcher(path.equals("/") ? "/articles/0" : path);
        int number = numbered.matches() ? Integer.parseInt(numbered.group(2)) : articles;
        boolean scripted = number % ONE_IN == 1;
        if (number >= articles || (!scripted && !numbered.group(1).equals("articles"))) {
            return Optional.empty();
        }
        String article = new String(new SmallPages(articles).render(host, number), US_ASCII);
        return Optional.of(
                switch (numbered.group(1)) {
                    case "data" ->
                        resource(
                                "application/json",
                                "{\"html\": \"%s\", \"note\": %d}"
                                        .formatted(article.replace('"', '\'').replace('\n', ' '), number));
                    case "notes" -> resource("text/plain", "A note on article " + number + " of site " + host);
                    default ->
                        resource(
                                "text/html",
                                scripted
                                        ? "<!doctype html><title>Site %d</title><main data-number=%d></main>%s"
                                                .formatted(host, number, SCRIPT_TAG)
                                        : article + SCRIPT_TAG);
                });
    }

    /** The articles, the script, and the JSON and the note of each shell. */
    @Override
    public int pagesPerHost() {
        return articles + 1 + 2 * ((articles + ONE_IN - 2) / ONE_IN);
    }

    private static Resource resource(String type, String text) {
        byte[] bytes = text.getBytes(US_ASCII);
        return new Resource(type, bytes.length, out -> out.write(bytes));
    }
}
