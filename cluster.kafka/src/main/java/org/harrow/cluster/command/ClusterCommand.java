package org.harrow.cluster.command;

import java.io.IOException;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.osgi.service.component.annotations.Component;

/** {@code harrow cluster}. */
@Component(service = Command.class)
public final class ClusterCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob("cluster", "Show the workers, partitions, lag and totals of a crawl on several machines.")
                .with(Usage.Kind.FLAG, "partitions", "List each partition too.")
                .onWeb(Usage.Web.READS);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        return Survey.of(arguments.job(), survey -> new Overview(survey).toResult(arguments.flag("partitions")));
    }
}
