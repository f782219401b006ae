package org.harrow.seeds.text;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Announces the seeds of the job file and of seed files, and takes the lists that arrive in the action directory. */
@Component(service = SeedModule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "text-seeds", bounded = true)
public final class TextSeeds implements SeedModule {
    static final Setting<List<Path>> FILES = Setting.of(
                    "seeds.file",
                    SettingType.PATH.list(),
                    "",
                    "Files of seeds, plain or gzipped: a URL or scope directive on each line, or a CSV or TSV table with"
                            + " a URL column.")
            .privileged();

    static final Setting<Charset> ENCODING = Setting.of(
            "seeds.encoding",
            SettingType.scalar("character encoding", TextSeeds::charset),
            "UTF-8",
            "The encoding of seed and action files that have no byte order mark, such as windows-1252.");

    private static final Pattern ACTION =
            Pattern.compile("(\\.s)?\\.(seeds|schedule|force|include|recover)(?:\\.gz)?$");

    private volatile @Nullable JobContext job;

    @Override
    public List<Setting<?>> settings() {
        return List.of(InlineSeeds.URLS, FILES, ENCODING);
    }

    @Override
    public List<String> check(Settings settings, Path jobDirectory) {
        List<String> problems = new ArrayList<>();
        readInline(settings, _ -> {}, (place, problem) -> problems.add(place + ": " + problem));
        for (SeedFile file : files(settings, jobDirectory)) {
            file.problem().ifPresent(problem -> problems.add(FILES.key() + ": " + problem));
        }
        return problems;
    }

    @Override
    public void start(JobContext context) {
        job = context;
    }

    @Override
    public void announce(SeedSink sink) throws IOException {
        JobContext context = Objects.requireNonNull(job);
        readInline(context.settings(), entry -> entry.sendTo(sink), sink::reject);
        for (SeedFile file : files(context.settings(), context.jobDirectory())) {
            file.readInto(sink);
        }
    }

    @Override
    public boolean offer(Path file, SeedSink sink) throws IOException {
        Matcher suffix = ACTION.matcher(file.getFileName().toString().toLowerCase(Locale.ROOT));
        if (!suffix.find()) {
            return false;
        }
        Charset encoding = Objects.requireNonNull(job).settings().get(ENCODING);
        UriList uris = new UriList(file, encoding, suffix.group(1) != null, sink);
        switch (suffix.group(2)) {
            case "schedule" -> uris.schedule();
            case "force" -> uris.force();
            case "include" -> uris.include();
            case "recover" -> uris.recover();
            default -> new SeedFile(file, encoding).readInto(sink);
        }
        return true;
    }

    private static void readInline(Settings settings, Consumer<Entry> good, BiConsumer<String, String> bad) {
        List<Object> items = settings.get(InlineSeeds.URLS);
        for (int i = 0; i < items.size(); i++) {
            try {
                good.accept(InlineSeeds.parse(items.get(i)));
            } catch (IllegalArgumentException e) {
                bad.accept(InlineSeeds.URLS.key() + ": item " + (i + 1), String.valueOf(e.getMessage()));
            }
        }
    }

    private static List<SeedFile> files(Settings settings, Path jobDirectory) {
        return settings.get(FILES).stream()
                .map(path -> new SeedFile(jobDirectory.resolve(path), settings.get(ENCODING)))
                .toList();
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + name + "' is not an encoding, such as UTF-8 or windows-1252", e);
        }
    }
}
