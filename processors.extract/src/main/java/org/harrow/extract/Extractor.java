package org.harrow.extract;

import java.io.IOException;
import java.util.List;
import org.harrow.api.plugin.Capture;
import org.harrow.api.plugin.Processor;
import org.harrow.api.plugin.Verdict;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;

/** A processor that fills {@link Links} from a response. */
public interface Extractor extends Processor {
    void extract(Capture capture, Links links) throws IOException;

    @Override
    default List<Setting<?>> settings() {
        return List.of(Links.MAX_LINKS, Links.GUESS, Unpacking.MAX_SIZE);
    }

    /** A body that breaks off keeps the links that came before the break. */
    @Override
    default Verdict process(Visit visit) {
        try (Links links = new Links(visit)) {
            try {
                extract(visit.capture().orElseThrow(), links);
            } catch (LimitReachedException e) {
                links.markIncomplete(e.limit());
            } catch (IOException _) {
                links.markIncomplete("unreadable");
            }
        }
        return Verdict.PROCEED;
    }
}
