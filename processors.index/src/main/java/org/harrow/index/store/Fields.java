package org.harrow.index.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import java.util.UUID;

/** The fields of a document, which is one version of one URL with the times of all its captures. */
public final class Fields {
    public static final String ID = "id";
    public static final String URL = "url";
    public static final String URL_KEY = "url-key";
    public static final String TITLE = "title";
    public static final String TEXT = "text";
    public static final String DIGEST = "digest";

    /** The host and each domain above it. */
    public static final String HOST = "host";

    /** Seconds since the epoch. */
    public static final String TIME = "time";

    public static final String SEED = "seed";
    public static final String SEED_KEY = "seed-key";
    public static final String ATTRIBUTE = "attribute";

    /** The record that holds the body: its file, from the job's folder, and its offset. */
    public static final String WARC = "warc";

    public static final String OFFSET = "offset";

    private Fields() {}

    /** Stands for a text that may be longer than a term can be. */
    public static long key(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getLeastSignificantBits();
    }

    /** The term for a seed's attribute. Case does not count. */
    public static String attribute(String name, String value) {
        return Long.toHexString(key((name.strip() + "=" + value.strip()).toLowerCase(Locale.ROOT)));
    }
}
