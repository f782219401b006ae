package org.harrow.heritrix.rest;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.plugin.Identity;

/** {@code /engine}: the list of jobs, and making new ones. */
record EngineResource(Jobs jobs, Exchange exchange) {
    private static final Pattern NAME = Pattern.compile("[^./\\\\\\p{Cntrl}][^/\\\\\\p{Cntrl}]{0,200}");

    void serve() throws IOException {
        exchange.allow("GET", "HEAD", "POST");
        if (!exchange.is("POST")) {
            describe().send("engine", exchange);
            return;
        }
        exchange.seeOther(exchange.url(""));
        switch (exchange.field("action").toLowerCase(Locale.ROOT)) {
            case "create" -> exchange.attempt(() -> create(exchange.field("createpath")));
            case "add" -> add(exchange.field("addpath"));
            case "exit java process" -> throw Refusal.forbidden("Harrow is not stopped over the web; send it SIGTERM.");
            case "rescan" -> {
                // The jobs folder is read for every list.
            }
            default -> exchange.decline("action is one of create, add and rescan");
        }
    }

    /** The place for a job that does not exist yet. */
    static Path vacantFolder(Jobs jobs, String name) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.forbidden("The new job's name (createpath or copyTo) must be a plain folder name.");
        }
        Path folder = jobs.directory().orElseThrow().resolve(name);
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new RefusedException(name + " exists already");
        }
        return folder;
    }

    private Document describe() {
        return new Document()
                .with("heritrixVersion", "harrow-" + Identity.VERSION)
                .with("heapReport", JobView.heap())
                .with("jobsDir", jobs.directory())
                .with("jobsDirUrl", exchange.url("/jobsdir/"))
                .with("availableActions", List.of("rescan", "add", "create"))
                .with(
                        "jobs",
                        jobs.list().stream()
                                .map(job -> new JobView(job, exchange).brief().with("key", job.name()))
                                .toList());
    }

    private void create(String name) {
        Path folder = vacantFolder(jobs, name);
        String profile = exchange.field("profile");
        if (!profile.isEmpty() && !profile.startsWith("Defaults")) {
            JobResource.copy(jobs, jobs.find(profile), name, false);
            return;
        }
        try (InputStream template = Objects.requireNonNull(EngineResource.class.getResourceAsStream("new-job.xml"))) {
            Files.copy(template, Files.createDirectory(folder).resolve("crawler-beans.cxml"));
        } catch (IOException e) {
            throw new RefusedException(name + " cannot be created: " + e, e);
        }
    }

    /** A job of the jobs folder is known without being added, and no other may be. */
    private void add(String path) throws IOException {
        Path root = jobs.directory().orElseThrow();
        try {
            Path folder = root.resolve(path).toRealPath();
            if (root.equals(folder.getParent())) {
                exchange.attempt(() -> jobs.open(folder));
                return;
            }
        } catch (IOException | InvalidPathException _) {
            // The same words tell nothing about what is outside.
        }
        throw Refusal.forbidden("Only a folder directly inside " + root + " can be added.");
    }
}
