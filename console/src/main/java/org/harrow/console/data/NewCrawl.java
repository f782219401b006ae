package org.harrow.console.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.JobEditor;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.url.WebUrl;

/**
 * A job from pasted seeds, a profile or both. If it cannot be made as asked, nothing is left behind.
 *
 * @param name "" for the first seed's host, or the profile's name
 * @param settings as {@code KEY=VALUE}
 */
public record NewCrawl(String name, List<String> seeds, String profile, List<String> settings) {
    public NewCrawl {
        name = name.strip();
        seeds = seeds.stream()
                .flatMap(String::lines)
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
    }

    /** The descriptions by name of the container's profiles, and of the jobs that are profiles, which win. */
    public static SortedMap<String, String> profiles(Container container) throws IOException {
        SortedMap<String, String> described = new TreeMap<>();
        if (container.commands().find("profiles").isPresent()) {
            Result listed = container.commands().run("profiles", Optional.empty(), Map.of());
            Data.rows(listed.asMap(), "profiles")
                    .forEach(row ->
                            described.put(String.valueOf(row.get("name")), String.valueOf(row.get("description"))));
        }
        profileJobs(container).forEach(name -> described.put(name, ""));
        return described;
    }

    public Job create(Container container) throws IOException {
        List<WebUrl> urls = seeds.stream()
                .filter(line -> !line.startsWith("+") && !line.startsWith("-"))
                .map(WebUrl::parseTyped)
                .toList();
        if (urls.isEmpty() && profile.isEmpty()) {
            throw new RefusedException("give at least one seed, or a profile");
        }
        if (settings.stream().anyMatch(setting -> setting.indexOf('=') < 1)) {
            throw new RefusedException("write each setting as KEY=VALUE, such as politeness.min-delay=3s");
        }
        Map<String, Object> values = new LinkedHashMap<>(
                new Arguments(Optional.empty(), Map.of("settings", settings), Path.of("")).assignments("settings"));
        if (!seeds.isEmpty()) {
            values.put("seeds.urls", seeds);
        }
        String chosen = name.isEmpty()
                ? freeName(container, urls.isEmpty() ? profile : urls.getFirst().host())
                : name;
        if (profileJobs(container).contains(profile)) {
            container.commands().run("copy", Optional.of(container.job(profile)), Map.of("name", List.of(chosen)));
        } else {
            Map<String, List<String>> arguments = new HashMap<>(Map.of(
                    "name",
                    List.of(chosen),
                    "url",
                    urls.stream().limit(1).map(WebUrl::toString).toList()));
            if (!profile.isEmpty()) {
                arguments.put("profile", List.of(profile));
            }
            container.commands().run("create", Optional.empty(), arguments);
        }
        Job job = container.job(chosen);
        try {
            List<JobEditor.Problem> problems =
                    values.isEmpty() ? List.of() : container.editor().set(job, values);
            if (!problems.isEmpty()) {
                throw new RefusedException(
                        problems.stream().map(JobEditor.Problem::message).toList());
            }
            return job;
        } catch (RefusedException e) {
            job.delete();
            throw e;
        }
    }

    private static List<String> profileJobs(Container container) {
        return container.ownJobs().stream()
                .filter(job -> job.status().profile())
                .map(Job::name)
                .toList();
    }

    private static String freeName(Container container, String wish) {
        String stem = wish.replaceFirst("^www\\.", "")
                .replaceAll("[^\\p{L}\\p{N}.]+", "-")
                .replaceFirst("^[.-]+", "");
        String free = stem;
        for (int number = 2;
                Files.exists(container.jobs().directory().orElseThrow().resolve(free));
                number++) {
            free = stem + "-" + number;
        }
        return free;
    }
}
