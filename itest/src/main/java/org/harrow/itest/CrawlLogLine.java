package org.harrow.itest;

import java.util.List;

/** The columns of a crawl.log line that tests look at. An empty one is {@code -}, as in the file. */
public record CrawlLogLine(
        int status,
        String size,
        String url,
        String hops,
        String via,
        String mimeType,
        String digest,
        String seed,
        List<String> annotations) {

    public static CrawlLogLine parse(String line) {
        String[] columns = line.split(" +", 13);
        if (columns.length < 12) {
            throw new AssertionError("Fewer than twelve columns in crawl.log: " + line);
        }
        return new CrawlLogLine(
                Integer.parseInt(columns[1]),
                columns[2],
                columns[3],
                columns[4],
                columns[5],
                columns[6],
                columns[9],
                columns[10],
                columns[11].equals("-") ? List.of() : List.of(columns[11].split(",", -1)));
    }
}
