package org.example.words;

import java.io.IOException;
import java.io.InputStream;
import java.util.StringTokenizer;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.jsoup.Jsoup;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/**
 * Notes each page's number of words in crawl.log, with a jsoup of its own. It must not use {@code org.harrow.api.html},
 * whose documents belong to Harrow's jsoup.
 */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "word-count", stage = Stage.REVIEW)
public class WordCounter implements Processor {
    private static final long LARGEST_PAGE = 2_000_000;

    @Override
    public boolean handles(Visit visit) {
        return visit.capture()
                .filter(capture -> capture.mediaType().equals("text/html"))
                .filter(capture -> capture.content().size() <= LARGEST_PAGE)
                .isPresent();
    }

    @Override
    public Verdict process(Visit visit) throws IOException {
        try (InputStream page = visit.capture().orElseThrow().content().open()) {
            String text = Jsoup.parse(page, null, visit.url().toString()).body().text();
            visit.annotate("words:" + new StringTokenizer(text).countTokens());
        }
        return Verdict.PROCEED;
    }
}
