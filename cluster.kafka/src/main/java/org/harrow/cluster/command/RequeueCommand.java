package org.harrow.cluster.command;

import java.io.IOException;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Command;
import org.harrow.api.control.Result;
import org.harrow.api.control.Usage;
import org.osgi.service.component.annotations.Component;

/** {@code harrow cluster-requeue}. */
@Component(service = Command.class)
public final class RequeueCommand implements Command {
    @Override
    public Usage usage() {
        return Usage.onJob(
                        "cluster-requeue",
                        "Have a cluster fetch again all that a worker captured, when its WARCs are lost.")
                .with(Usage.Kind.REQUIRED, "worker", "The worker's name, as 'harrow cluster' shows it.")
                .onWeb(Usage.Web.CHANGES);
    }

    @Override
    public Result run(Arguments arguments) throws IOException {
        return Survey.of(arguments.job(), survey -> new Requeueing(survey, arguments.required("worker")).perform());
    }
}
