package org.harrow.extract.http;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Role;
import org.harrow.api.plugin.Stage;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.extract.Format;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Asks for {@code /favicon.ico} of each origin that serves a page, as a browser does. */
@Component(service = Processor.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "extract-favicon", stage = Stage.EXTRACT, after = "extract-html", required = true, bounded = true)
public final class FaviconExtractor implements Processor {
    /** Origins that were done lately. One that is pushed out is offered again, and the frontier knows it as seen. */
    private final AtomicReferenceArray<String> recent = new AtomicReferenceArray<>(1 << 14);

    @Override
    public boolean handles(Visit visit) {
        if (Format.of(visit) != Format.HTML || visit.candidate().role() != Role.PAGE) {
            return false;
        }
        String origin = visit.url().origin();
        return !origin.equals(recent.get(slot(origin)));
    }

    @Override
    public Verdict process(Visit visit) {
        String origin = visit.url().origin();
        visit.addLink("/favicon.ico", Hop.IMPLIED, "=INFERRED_MISC");
        visit.onDone(_ -> recent.set(slot(origin), origin));
        return Verdict.PROCEED;
    }

    private int slot(String origin) {
        return Math.floorMod(origin.hashCode(), recent.length());
    }
}
