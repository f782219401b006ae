package org.harrow.bench.crawler;

import java.io.IOException;
import java.nio.file.Path;
import org.harrow.bench.measure.Usage;
import org.harrow.bench.web.Web;

/** A program that captures a web into gzipped WARCs, as fast as it can. */
public interface Crawler {
    String name();

    /** Crawls to the end, leaving the WARCs somewhere below the empty folder. */
    Usage crawl(Web web, Path folder) throws IOException;
}
