package org.harrow.fetch.http;

import java.util.Optional;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Marks a URL whose body could not be unpacked whole, which is known only after the extractors have read it. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "decoding-review", stage = Stage.REVIEW, after = "robots-review", bounded = true)
public final class DecodingReview implements Processor {
    @Override
    public boolean handles(Visit visit) {
        return annotation(visit).isPresent();
    }

    @Override
    public Verdict process(Visit visit) {
        annotation(visit).ifPresent(visit::annotate);
        return Verdict.PROCEED;
    }

    private static Optional<String> annotation(Visit visit) {
        return visit.capture()
                .flatMap(capture ->
                        capture.content() instanceof DecodedContent content ? content.annotation() : Optional.empty());
    }
}
