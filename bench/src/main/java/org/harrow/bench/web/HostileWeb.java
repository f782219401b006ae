package org.harrow.bench.web;

import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.harrow.bench.measure.Report;
import org.harrow.itest.Archive;
import org.harrow.itest.Site;
import org.harrow.itest.Sites;
import org.harrow.itest.hostile.Download;
import org.harrow.itest.hostile.HostilePages;
import org.harrow.itest.hostile.HostileServers;
import org.harrow.itest.hostile.RawServer;

/** Every kind of hostile site, each on a host of its own, and what a crawl must make of it. */
public final class HostileWeb implements AutoCloseable {
    private static final int LARGE_PAGES = 100;

    private final Sites sites = new Sites("127.0.2.");
    private final RawServer silent = RawServer.mute();
    private final RawServer stalledTls = RawServer.mute();
    private final RawServer endlessHeaders = RawServer.endlessHeaders();
    private final Download download;
    private final int links;
    private final String downloadUrl;
    private final String linksUrl;
    private final String sheets;
    private final Site obstacles;
    private final List<Site> largePages = new ArrayList<>();
    /** The annotation that each URL must get. */
    private final Map<String, String> marks = new LinkedHashMap<>();

    public HostileWeb(int downloadMegabytes, int links) throws IOException {
        this.links = links;
        download = new Download(downloadMegabytes);
        downloadUrl = sites.serve(download);
        linksUrl = sites.serve(HostilePages.links(links));
        obstacles = HostilePages.obstacles(sites.add());
        while (largePages.size() < LARGE_PAGES) {
            largePages.add(sites.add().route("/", HostilePages.largePage()));
        }
        String stream = marked(HostileServers.endlessStream(), "lenTrunc");
        String drip = marked(HostileServers.drip(Duration.ofSeconds(1)), "timeTrunc");
        marks.put(sites.serve(HostileServers.compressionBomb(10_000)), "decodeTrunc");
        marks.put(sites.serve(HostileServers.cookieFlood()), "cookieLimit");
        marks.put(endlessHeaders.url("http"), "headerLimit");
        marks.put(obstacles.url("/bomb.pdf"), "linksTrunc:heap");
        // The limits that would take minutes to reach are lowered, for the hosts that are to reach them.
        sheets = """
                sheets:
                  - {match: ['%s'], set: {http.max-stream-size: 500MB}}
                  - {match: ['%s'], set: {http.rate-window: 10s}}
                  - {match: ['%s', '%s'], set: {http.connect-timeout: 3s, http.idle-timeout: 3s}}
                  - {match: ['%s'], set: {limits.pages-per-host: 1}}
                """.formatted(stream, drip, silent.url("http"), stalledTls.url("https"), linksUrl);
    }

    /** A part of job.yaml. */
    public String sheets() {
        return sheets;
    }

    public List<String> seeds() {
        return Stream.concat(
                        sites.seeds().stream(),
                        Stream.of(silent.url("http"), stalledTls.url("https"), endlessHeaders.url("http")))
                .toList();
    }

    /** The URLs that are in crawl.log once the crawl has dealt with all sites, but for the two that only make it wait. */
    public List<String> lastUrls() {
        List<String> urls = new ArrayList<>(marks.keySet());
        urls.addAll(List.of(downloadUrl, linksUrl));
        HostilePages.BEHIND_OBSTACLES.forEach(path -> urls.add(obstacles.url(path)));
        largePages.forEach(site -> urls.add(site.url(HostilePages.LAST)));
        return urls;
    }

    /** Checks a crawl that has ended, and has printed that summary. */
    public void check(Archive archive, String summary, Report report) throws IOException {
        for (Map.Entry<String, String> mark : marks.entrySet()) {
            report.check(
                    archive.logged(mark.getKey()).annotations().contains(mark.getValue()),
                    mark.getKey() + " is not marked " + mark.getValue());
        }
        for (String url : List.of(silent.url("http"), stalledTls.url("https"))) {
            report.check(archive.logged(url).status() < 0, url + " is not logged as failed");
        }
        report.check(!obstacles.requested().contains(HostilePages.ENTITY), "an XML entity was fetched");
        report.check(HostilePages.linksLeftQueued(summary) >= links, "not all of the " + links + " links were kept");
        report.check(download.isStoredWhole(archive, downloadUrl), "the download is not stored whole");
    }

    private String marked(HttpHandler handler, String annotation) throws IOException {
        String url = sites.serve(handler);
        marks.put(url, annotation);
        return url;
    }

    @Override
    public void close() throws IOException {
        try (sites;
                silent;
                stalledTls) {
            endlessHeaders.close();
        }
    }
}
