package org.harrow.bench.workload;

import java.io.IOException;
import org.harrow.bench.measure.Report;

/** Something to measure. It makes its own input, runs as often as the trial says, and checks each result. */
public interface Workload {
    void run(Trial trial, Report report) throws IOException;
}
