package org.harrow.cluster.command;

import java.io.IOException;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.osgi.service.component.annotations.Component;

/** {@code harrow cluster-unexclude}. */
@Component(service = Command.class)
public final class UnexcludeCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob("cluster-unexclude", "Take back an 'exclude' on all workers of a cluster.")
                .with(Usage.Kind.REQUIRED, "regex", "The pattern, as 'harrow cluster' shows it.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        return Survey.of(arguments.job(), survey -> survey.unexclude(arguments.required("regex")));
    }
}
