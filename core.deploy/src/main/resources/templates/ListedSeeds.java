package org.example.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.harrow.api.plugin.Extension;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Seed;
import org.harrow.api.plugin.SeedModule;
import org.harrow.api.plugin.SeedSink;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ServiceScope;

/** Takes seeds from a list of URLs. Replace the list with your own source: a catalogue, a web service, a queue. */
@Component(service = SeedModule.class, scope = ServiceScope.PROTOTYPE)
@Extension(name = "{{name}}")
public class ListedSeeds implements SeedModule {
    static final Setting<Path> LIST = Setting.of(
                    "{{name}}.list", SettingType.PATH, "more-seeds.txt", "A file with one URL on each line.")
            .privileged();

    private Path list;

    @Override
    public List<Setting<?>> settings() {
        return List.of(LIST);
    }

    @Override
    public void start(JobContext job) {
        list = job.jobDirectory().resolve(job.settings().get(LIST));
    }

    @Override
    public void announce(SeedSink sink) throws IOException {
        if (Files.notExists(list)) {
            sink.reject(list.toString(), "no such file");
            return;
        }
        try (Stream<String> lines = Files.lines(list)) {
            lines.filter(line -> !line.isBlank()).forEach(line -> add(line, sink));
        }
    }

    private void add(String line, SeedSink sink) {
        try {
            sink.add(Seed.of(WebUrl.parseTyped(line), "{{name}}"));
        } catch (InvalidUrlException e) {
            sink.reject(list.toString(), e.getMessage());
        }
    }
}
