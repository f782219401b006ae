package org.harrow.bench.web;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;

/** What each host of a {@link GeneratedWeb} holds. The same request always gets the same bytes. Any thread may call. */
public interface Content {
    /** Writes a body. */
    interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    record Resource(String type, long length, Body body) {
        static Resource html(byte[] page) {
            return new Resource("text/html; charset=utf-8", page.length, out -> out.write(page));
        }
    }

    Optional<Resource> find(int host, String path);

    /** How many URLs of a host answer 200. All can be reached from {@code /}. */
    int pagesPerHost();
}
