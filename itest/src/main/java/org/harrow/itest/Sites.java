package org.harrow.itest;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Sites that are closed together, each on a loopback address of its own. For one thread. */
public final class Sites implements AutoCloseable {
    private final String network;
    private final List<Site> sites = new ArrayList<>();

    public Sites() {
        this("127.0.1.");
    }

    /** On the addresses that start so. */
    public Sites(String network) {
        this.network = network;
    }

    /** Starts another site; there is room for 254. */
    public Site add() throws IOException {
        sites.add(Site.plain(nextAddress()));
        return sites.getLast();
    }

    /** See {@link Site#prompt}. */
    public Site addPrompt() throws IOException {
        sites.add(Site.prompt(nextAddress()));
        return sites.getLast();
    }

    /** Starts another site with only a front page, and returns its URL. */
    public String serve(HttpHandler frontPage) throws IOException {
        return add().route("/", frontPage).url("/");
    }

    public List<Site> all() {
        return List.copyOf(sites);
    }

    /** The front page of each. */
    public List<String> seeds() {
        return sites.stream().map(site -> site.url("/")).toList();
    }

    @Override
    public void close() {
        sites.forEach(Site::close);
    }

    private String nextAddress() {
        return network + (sites.size() + 1);
    }
}
