package org.harrow.fetch;

import java.io.IOException;
import org.harrow.api.plugin.Visit;
import org.harrow.testkit.internal.Fuzzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = Fuzzer.SECONDS, matches = ".+")
class ResponseFuzzTest extends FetchFixture {
    @Test
    void responses() throws IOException {
        fetch(site.url("/first"));
        new Fuzzer(
                        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n3;x=y\r\nabc\r\n0\r\nT: v\r\n\r\n",
                        "HTTP/1.0 200 OK\nContent-Length: 3\nContent-Type: text/html;\n charset=utf-8\nContent-Encoding: gzip, br\n\nabc",
                        "HTTP/1.1 302 X\r\nLocation: //u:p@a/\r\nSet-Cookie: a=b; Max-Age=9; Path=/; Expires=Wed, 21 Oct 2099 07:28:00 GMT\r\n\r\n",
                        "HTTP/1.1 401 X\r\nWWW-Authenticate: Digest realm=\"a\", nonce=\"b\", qop=auth\r\nContent-Encoding: deflate\r\n\r\nx\u009c\u0003\0")
                .run("HTTP responses", wire -> {
                    site.requests.clear();
                    site.connections.clear();
                    site.thenClose("/", wire);
                    try (Visit visit = attempt(new Visit(seed(site.url("/")), job.settings(), folder))) {
                        if (visit.capture().isPresent()) {
                            text(capture(visit).content());
                        }
                    }
                });
    }
}
