package org.harrow.heritrix.rest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.WebAccess;
import org.harrow.api.spi.JobFormat;
import org.harrow.heritrix.secrets.MaskedBeans;

/**
 * A job's files over the web. Only files of known kinds are read or written, since any other may be a key, a cookie
 * file or a database that some setting names.
 */
record JobFiles(Jobs jobs, WebAccess access, JobEditor editor, Job job) {
    private static final Pattern OUTPUT = Pattern.compile(
            "job\\.log[^/]*|\\d{14}/((logs|reports|warcs|indexes)/.+|job\\.(log|yaml)|manifest\\.sha256|[^/]+\\.wacz)");
    private static final Pattern ACTION = Pattern.compile("action/[^/]+\\.(seeds|schedule|force|include|recover)");
    private static final Pattern CXML = Pattern.compile("[^/]+\\.cxml");
    private static final Pattern YAML = Pattern.compile("(profile-)?job\\.yaml");

    static String configName(Job job) {
        String own = job.status().profile() ? "profile-job.yaml" : "job.yaml";
        return JobFormat.fileIn(job.directory())
                .map(file -> String.valueOf(file.getFileName()))
                .orElse(own);
    }

    static Path folderOf(Jobs jobs, Job job) {
        if (!job.directory().startsWith(jobs.directory().orElseThrow())) {
            throw Refusal.forbidden(job.name() + " lies outside the jobs folder.");
        }
        return job.directory();
    }

    void serve(String path, Exchange exchange) throws IOException {
        exchange.allow("GET", "HEAD", "PUT");
        Path root = folderOf(jobs, job);
        Path file = access.resolve(job, path);
        String name = root.relativize(file).toString();
        if (exchange.is("PUT")) {
            boolean existed = Files.exists(file);
            put(name, file, exchange.request().getInputStream().readAllBytes());
            exchange.response().setStatus(existed ? 200 : 201);
        } else if (Files.isDirectory(file)) {
            Download.listing(file, exchange);
        } else if (!Files.isRegularFile(file)) {
            throw new Refusal(404, "There is no such file.");
        } else if (YAML.matcher(name).matches() && name.equals(configName(job))) {
            Download.text(editor.text(job).getBytes(UTF_8), exchange);
        } else if (OUTPUT.matcher(name).matches()) {
            Download.file(file, exchange);
        } else if (CXML.matcher(name).matches()) {
            MaskedBeans beans = BeanPrivileges.masked(file);
            if (beans.hidesSecrets()) {
                Download.text(beans.shown(), exchange);
            } else {
                Download.file(file, exchange);
            }
        } else if (ACTION.matcher(name).matches() || privileges().isList(name)) {
            refusePasswords(file);
            Download.file(file, exchange);
        } else {
            throw Refusal.forbidden("Only job files, lists of seeds and SURTs, logs, reports and archives are served.");
        }
    }

    private void put(String name, Path file, byte[] sent) throws IOException {
        byte[] content = sent;
        if (YAML.matcher(name).matches() && name.equals(configName(job))) {
            List<JobEditor.Problem> problems = editor.save(job, new String(content, UTF_8));
            if (!problems.isEmpty()) {
                throw new RefusedException(problems.stream()
                        .map(problem -> name + ":" + problem.line() + ": " + problem.message())
                        .toList());
            }
            return;
        } else if (CXML.matcher(name).matches()) {
            privileges().check(name, sent);
            content = BeanPrivileges.masked(file).restore(sent);
        } else if (!ACTION.matcher(name).matches() && !privileges().isList(name)) {
            throw Refusal.forbidden(
                    "Only the job file, action files, and .txt files with 'seed' or 'surt' in their names can be written.");
        }
        // Whole or not at all, since the action directory is being watched.
        Path draft = Files.createTempFile(job.directory(), ".put", "");
        try {
            Files.write(draft, content);
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void refusePasswords(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            if (lines.anyMatch(MaskedBeans::seemsSecret)) {
                throw Refusal.forbidden(
                        file.getFileName() + " seems to hold a password, so it is open only on the machine itself.");
            }
        }
    }

    private BeanPrivileges privileges() {
        return new BeanPrivileges(editor, job);
    }
}
