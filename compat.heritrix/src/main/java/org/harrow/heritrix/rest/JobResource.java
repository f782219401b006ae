package org.harrow.heritrix.rest;

import java.io.IOException;
import java.util.Map;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Launch;
import org.harrow.api.control.RefusedException;

/** {@code /engine/job/NAME}: its status, its lifecycle and its reports. */
record JobResource(Jobs jobs, Job job, Exchange exchange) {
    void serve() throws IOException {
        exchange.allow("GET", "HEAD", "POST");
        if (!exchange.is("POST")) {
            new JobView(job, exchange).full().send("job", exchange);
            return;
        }
        exchange.seeOther(exchange.url(job, ""));
        exchange.attempt(this::act);
    }

    void report(String className) throws IOException {
        exchange.allow("GET", "HEAD");
        String name = JobView.REPORTS.get(className);
        JobView view = new JobView(job, exchange);
        if (name == null) {
            throw new Refusal(404, "The reports are " + String.join(", ", JobView.REPORTS.keySet()) + ".");
        } else if (!view.isLaunched()) {
            throw new Refusal(500, job.name() + " is not launched; an earlier launch's reports are in jobdir/latest/.");
        } else if (view.isRunning()) {
            // A crawl that is ending refuses, and writes them itself.
            exchange.attempt(() -> job.crawl().writeReports());
        }
        exchange.seeOther(exchange.url(job, "/jobdir/latest/reports/" + name + "-report.txt"));
    }

    static Job copy(Jobs jobs, Job source, String name, boolean asProfile) {
        var _ = EngineResource.vacantFolder(jobs, name);
        var _ = JobFiles.folderOf(jobs, source);
        return source.copy(name, asProfile);
    }

    private void act() {
        if (!exchange.field("copyTo").isEmpty()) {
            Job copy = copy(
                    jobs,
                    job,
                    exchange.field("copyTo"),
                    exchange.field("asProfile").equals("on"));
            exchange.seeOther(exchange.url(copy, ""));
            return;
        }
        switch (exchange.field("action")) {
            case "build" -> {
                refuseIfFinished();
                job.build(Map.of());
            }
            case "launch" -> {
                refuseIfFinished();
                String checkpoint = exchange.field("checkpoint");
                job.launch(
                        new Launch(checkpoint.isEmpty() ? Launch.Mode.NEW : Launch.Mode.CHECKPOINT, false, checkpoint));
            }
            case "pause" -> job.pause();
            case "unpause" -> job.resume();
            case "checkpoint" -> job.checkpoint();
            case "terminate" -> job.stop();
            case "teardown" -> job.teardown();
            case "delete" -> {
                var _ = JobFiles.folderOf(jobs, job);
                job.delete();
                exchange.seeOther(exchange.url(""));
            }
            default ->
                throw new RefusedException(
                        "action is one of build, launch, pause, unpause, checkpoint, terminate, teardown and delete");
        }
    }

    /** As in Heritrix, a repeated call must not start a second crawl. */
    private void refuseIfFinished() {
        if (job.status().state() == JobState.FINISHED) {
            throw new RefusedException(job.name() + " has finished; tear it down first");
        }
    }
}
