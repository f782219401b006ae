package org.harrow.heritrix.translate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.harrow.api.spi.JobFormat.Translation;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.BeanFile;
import org.harrow.heritrix.beans.Property;

/** Translates one job file. Whatever it does not know is a problem, so that nothing changes a crawl unnoticed. */
public final class Translator {
    private final BeanFile file;
    private final Draft draft;
    private final DecideRules rules;
    private final Set<Bean> translated = new HashSet<>();
    private boolean startsPaused = true;

    private Translator(BeanFile file, ListFiles files) {
        this.file = file;
        this.draft = new Draft(file);
        this.rules = new DecideRules(draft, files);
    }

    /** Throws RefusedException if the document is not Spring's XML at all. */
    public static Translation translate(String name, byte[] document, ListFiles files) {
        return new Translator(new BeanFile(name, document), files).translate();
    }

    public static byte[] read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(BeanFile.MAX_BYTES + 1);
        }
    }

    private Translation translate() {
        keepHeritrixDefaults();
        for (Bean bean : file.beans()) {
            if (!Chains.isPassive(bean) && !Sheets.isAssociation(bean)) {
                translate(bean);
            }
        }
        if (file.ofType("CrawlMetadata").stream()
                .allMatch(bean -> bean.find("operatorContactUrl").isEmpty())) {
            draft.problems.add(file.place(0) + "metadata.operatorContactUrl is missing");
        }
        List<Bean> processors = new Chains(draft, rules).translate();
        processors.forEach(this::translate);
        scope(processors);
        new Sheets(draft, rules).translate();
        return new Translation(
                draft.values, draft.lines, List.copyOf(draft.problems), List.copyOf(draft.notes), startsPaused);
    }

    /** Those that sites notice. Where Heritrix's default loses data, Harrow's holds. */
    private void keepHeritrixDefaults() {
        draft.set("politeness.delay-factor", "5", 0);
        draft.set("politeness.min-delay", "3000ms", 0);
        draft.set("politeness.max-delay", "30000ms", 0);
        draft.set("frontier.concurrency", "25", 0);
        draft.set("tls.verify", "false", 0);
    }

    private void translate(Bean bean) {
        if (!translated.add(bean)) {
            return;
        }
        draft.attempt(bean, () -> {
            if (!StockBeans.knows(bean)) {
                throw Draft.untranslatable(bean.className().isEmpty() ? "a bean without a class" : bean.className());
            }
            bean.properties().forEach(property -> draft.attempt(bean, property, () -> translate(bean, property)));
            switch (bean.type()) {
                case "TextSeedModule" -> bean.find("textSource").ifPresent(this::seeds);
                case "CrawlController" -> startsPaused = bean.flag("pauseAtStart", true);
                case "DiskSpaceMonitor" -> draft.values.putIfAbsent("disk.min-free", "8192MiB");
                default -> {}
            }
        });
    }

    private void translate(Bean bean, Property property) {
        if (StockBeans.isWiring(property)) {
            translate(file.bean(property.value()));
        } else if (!Chains.reads(bean, property)) {
            StockBeans.mapping(bean, property.name())
                    .orElseThrow(() -> Draft.untranslatable("this property"))
                    .apply(bean, property, draft);
        }
    }

    private void seeds(Property property) {
        TextSource source = TextSource.of(property, draft);
        draft.append("seeds.file", source.path().stream().toList(), property.line());
        draft.append("seeds.urls", TextSource.words(source.text()).toList(), property.line());
    }

    private void scope(List<Bean> processors) {
        Optional<Bean> scope = file.beans().stream()
                .filter(bean -> bean.name().equals("scope"))
                .findFirst();
        if (scope.isEmpty()) {
            draft.problems.add(file.place(0) + "there is no bean 'scope'");
        }
        scope.ifPresent(bean -> draft.attempt(bean, () -> {
            List<Object> entries = new ArrayList<>(rules.scope(bean));
            processors.stream()
                    .filter(processor -> processor.type().equals("Preselector"))
                    .forEach(preselector -> entries.addAll(Chains.blocks(preselector)));
            // Harrow's own: the end of a redirect loop, and what --exclude and the exclude command work through.
            entries.addAll(List.of("max-redirects", "exclude"));
            draft.set("scope.rules", entries, bean.line());
        }));
    }
}
