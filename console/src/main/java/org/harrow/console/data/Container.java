package org.harrow.console.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.JobState;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.WebAccess;
import org.harrow.console.http.Exchange;
import org.harrow.console.http.HttpProblem;

/** What both faces work with. Any thread may call it. */
public record Container(Jobs jobs, JobEditor editor, WebAccess access, WebCommands commands, Rates rates) {
    /** Not those that a link or the shell brought in from elsewhere: a web user stays within the jobs folder. */
    public List<Job> ownJobs() {
        return jobs.list().stream()
                .filter(job -> jobs.directory()
                        .equals(Optional.ofNullable(job.directory().getParent())))
                .toList();
    }

    public Job job(Exchange exchange) {
        return job(exchange.variable("job"));
    }

    public Job job(String name) {
        return ownJobs().stream()
                .filter(job -> job.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new HttpProblem(404, "there is no job '" + name + "'"));
    }

    /** The job in the path, if the route has one. */
    public Optional<Job> target(Exchange exchange) {
        return Optional.ofNullable(exchange.variables().get("job")).map(this::job);
    }

    public Map<String, Object> status(Job job) throws IOException {
        return commands.ask("status", job);
    }

    public Map<String, Object> statuses() throws IOException {
        List<Map<String, Object>> statuses = new ArrayList<>();
        for (Job job : ownJobs()) {
            statuses.add(status(job));
        }
        return Data.of("jobs", statuses);
    }

    /** A job that is built but not launched is built again, or it would start with the file that this replaces. */
    public List<JobEditor.Problem> save(Job job, String text) {
        List<JobEditor.Problem> problems = editor.save(job, text);
        if (problems.isEmpty() && job.status().state() == JobState.NASCENT) {
            job.build(Map.of());
        }
        return problems;
    }

    public LaunchView launch(Job job) {
        return new LaunchView(job, access);
    }

    public JobFiles files(Job job) {
        return new JobFiles(job, access);
    }
}
