package org.harrow.index;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.harrow.api.settings.Settings;
import org.harrow.index.write.IndexPass;
import org.harrow.index.write.Problems;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code index}: brings a job's search index up to date, whether or not {@code index.enabled} is set. */
@Component
public final class IndexCommand implements Command {
    static final String UNRECOVERED =
            "The crawl was interrupted. Its last captures are indexed once it has been continued.";

    private final Indexes indexes;

    @Activate
    public IndexCommand(@Reference Indexes indexes) {
        this.indexes = indexes;
    }

    @Override
    public Usage usage() {
        return Usage.onJob("index", "Bring the search index up to date with the job's WARCs.")
                .with(Usage.Kind.FLAG, "rebuild", "Throw the index away first.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        JobIndex index = indexes.forSearch(arguments.job().directory());
        IndexPass.Outcome outcome;
        try {
            outcome = index.update(Settings.of(arguments.job().settings()), arguments.flag("rebuild"))
                    .join();
        } catch (CompletionException e) {
            throw new RefusedException(Problems.describe(e), e);
        }
        Map<String, Object> figures = new LinkedHashMap<>();
        figures.put("captures-added", outcome.captures());
        figures.put("versions", index.view().size());
        figures.put("problems", outcome.problems());
        List<Result.Part> parts = new ArrayList<>(List.of(new Result.Fields(figures)));
        if (outcome.problems() > 0) {
            parts.add(new Result.Message(
                    "The problems are listed in " + index.folder().problems()));
        }
        outcome.damage().forEach(damage -> parts.add(new Result.Message(damage)));
        if (index.lag().unrecovered()) {
            parts.add(new Result.Message(UNRECOVERED));
        }
        return new Result(outcome.damage().isEmpty() ? 0 : 1, parts);
    }
}
