package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.Servlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Printable;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebAccess;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Finds the resource for each path under {@code /engine}. {@link DigestFilter} has admitted the request. */
@Component(service = Servlet.class, property = "osgi.http.whiteboard.servlet.pattern=/engine/*")
public final class EngineServlet extends HttpServlet {
    private static final long serialVersionUID = 1;
    private static final Pattern IN_JOB = Pattern.compile("/(?:job|jobsdir)/([^/]+)/?([^/]*)/?(.*)", Pattern.DOTALL);

    private final transient Jobs jobs;
    private final transient WebAccess access;
    private final transient JobEditor editor;

    @Activate
    public EngineServlet(@Reference Jobs jobs, @Reference WebAccess access, @Reference JobEditor editor) {
        this.jobs = jobs;
        this.access = access;
        this.editor = editor;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) throws IOException {
        try {
            // The whiteboard serves a servlet whether or not its filter has arrived.
            if (request.getAttribute(DigestFilter.ADMITTED) == null) {
                throw new Refusal(503, "Harrow is starting.");
            }
            route(Objects.requireNonNullElse(request.getPathInfo(), "/"), new Exchange(request, response));
        } catch (Refusal refusal) {
            refusal.send(response);
        } catch (RefusedException e) {
            Refusal.forbidden(String.valueOf(e.getMessage())).send(response);
        }
    }

    private void route(String path, Exchange exchange) throws IOException {
        Matcher inJob = IN_JOB.matcher(path);
        if (path.equals("/")) {
            new EngineResource(jobs, exchange).serve();
        } else if (path.matches("/jobsdir/?")) {
            exchange.allow("GET", "HEAD");
            Download.text(
                    jobs.list().stream()
                            .map(job -> Printable.line(job.name()) + "/\n")
                            .collect(Collectors.joining())
                            .getBytes(UTF_8),
                    exchange);
        } else if (path.startsWith("/anypath/")) {
            anyPath(path.substring("/anypath".length()).replaceFirst("^/+", "/"), exchange);
        } else if (!inJob.matches()) {
            throw new Refusal(404, "There is nothing at this path.");
        } else if (path.startsWith("/jobsdir/")) {
            anyPath(jobs.directory().orElseThrow() + path.substring("/jobsdir".length()), exchange);
        } else {
            inJob(find(inJob.group(1)), inJob.group(2), inJob.group(3), exchange);
        }
    }

    private void inJob(Job job, String part, String rest, Exchange exchange) throws IOException {
        switch (part) {
            case "" -> new JobResource(jobs, job, exchange).serve();
            case "report" -> new JobResource(jobs, job, exchange).report(rest);
            case "jobdir" -> new JobFiles(jobs, access, editor, job).serve(rest, exchange);
            case "script", "beans" ->
                throw new Refusal(
                        501,
                        "Harrow runs no scripts and has no beans to browse. Use 'harrow shell', the console's API or a plug-in.");
            default -> throw new Refusal(404, "A job has nothing at this path.");
        }
    }

    private void anyPath(String path, Exchange exchange) throws IOException {
        for (Job job : jobs.list()) {
            String folder = job.directory() + "/";
            if ((path + "/").startsWith(folder)) {
                inJob(job, "jobdir", path.substring(Math.min(folder.length(), path.length())), exchange);
                return;
            }
        }
        throw Refusal.forbidden("Only the files of the jobs in the jobs folder are open to the web.");
    }

    private Job find(String name) {
        try {
            return jobs.find(name);
        } catch (RefusedException e) {
            throw new Refusal(404, Printable.line(String.valueOf(e.getMessage())));
        }
    }
}
