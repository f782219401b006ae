package org.harrow.shell.crawl;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.harrow.api.control.Arguments;
import org.harrow.api.control.Job;
import org.harrow.api.control.Jobs;
import org.harrow.api.control.Launch;
import org.harrow.api.control.RefusedException;
import org.harrow.shell.attach.ShellServer;
import org.harrow.shell.command.Output;
import org.harrow.shell.command.Services;
import org.harrow.shell.command.Syntax;

/** {@code harrow crawl} and {@code harrow demo}. */
public final class CrawlCommand {
    private final Services services;
    private final Output output;

    public CrawlCommand(Services services, Output output) {
        this.services = services;
        this.output = output;
    }

    public static List<Syntax> syntaxes() {
        return List.of(CrawlOptions.crawlSyntax(), CrawlOptions.demoSyntax());
    }

    public int crawl(List<String> words) throws IOException {
        CrawlOptions options = CrawlOptions.ofCrawl(words);
        return run(options, options.folder(), Map.of(), Launch.asAsked(options.arguments()), options.givesSeeds());
    }

    public int demo(List<String> words) throws IOException {
        CrawlOptions options = CrawlOptions.ofDemo(words);
        Path folder = options.folderOr("demo");
        try (DemoSite site = new DemoSite()) {
            Map<String, Object> values = new LinkedHashMap<>();
            values.put("seeds.urls", List.of(site.url()));
            values.put("politeness.min-delay", "100ms");
            values.put("politeness.max-delay", "100ms");
            output.line("Serving a small field guide at " + site.url() + " for the length of this crawl.");
            // The site has another port each time, so there is never anything to continue.
            int status = run(options, folder, values, Launch.of(Launch.Mode.NEW), true);
            if (status == 0) {
                output.line("One page was left out. To ask why: harrow why " + site.url() + DemoSite.FORBIDDEN_PAGE
                        + " --out " + Summary.typed(folder));
            }
            return status;
        }
    }

    private int run(CrawlOptions options, Path folder, Map<String, Object> base, Launch launch, boolean givesSeeds)
            throws IOException {
        FolderBefore before = new FolderBefore(folder);
        // Without seeds of its own, a new job may still get them from a setting, a profile, a plug-in or a cluster.
        if (!before.hadJob()
                && !givesSeeds
                && Stream.of("set", "profile", "cluster", "plugins").noneMatch(options.arguments()::flag)) {
            throw new RefusedException(folder + " has no job.yaml; give a URL or --seeds FILE to start a job there");
        }
        try (ShellServer server = ShellServer.claim(folder, services)) {
            AtomicReference<Consumer<String>> messages = new AtomicReference<>(output::warn);
            boolean launched = false;
            try {
                services.watchPlugins(
                        options.arguments(), message -> messages.get().accept(message));
                // Only now, since a plug-in may bring the profile, or settings that it uses.
                Map<String, Object> values =
                        options.settingsOver(profile(options.arguments()).orElse(base));
                Jobs jobs = services.jobs();
                Job job = (givesSeeds || !before.hadJob() ? jobs.create(folder, values) : Optional.<Job>empty())
                        .orElseGet(() -> jobs.open(folder));
                try (Foreground foreground = new Foreground(job, services, output)) {
                    messages.set(foreground::message);
                    job.build(values);
                    foreground.stopOnSignals();
                    job.launch(launch);
                    launched = true;
                    return foreground.follow(server);
                }
            } catch (RefusedException e) {
                if (!launched) {
                    before.restore();
                }
                throw e;
            }
        }
    }

    private Optional<Map<String, Object>> profile(Arguments arguments) {
        return arguments
                .optional("profile")
                .map(name -> services.profiles(arguments)
                        .orElseThrow(() -> new RefusedException("--profile needs the bundle container.profiles"))
                        .values(name));
    }
}
