package org.harrow.api.plugin;

/** The names under which Harrow's own bundles leave {@link Visit#note notes}. */
public final class Notes {
    /** An HTML page's title. */
    public static final String TITLE = "title";
    /** The encoding in which links were read. */
    public static final String CHARSET = "charset";
    /** The robots.txt policy under which the URI was fetched. */
    public static final String ROBOTS_POLICY = "robotsPolicy";
    /** The final name of the WARC that holds the capture. */
    public static final String WARC_FILENAME = "warcFilename";
    /** Where in that file its record starts. */
    public static final String WARC_OFFSET = "warcFileOffset";
    /** {@code digest} or {@code server-not-modified}, if the capture was written as a revisit. */
    public static final String DUPLICATE = "duplicate";
    /** The validator that a conditional request should send as If-None-Match. */
    public static final String IF_NONE_MATCH = "ifNoneMatch";
    /** The validator that a conditional request should send as If-Modified-Since. */
    public static final String IF_MODIFIED_SINCE = "ifModifiedSince";

    private Notes() {}
}
