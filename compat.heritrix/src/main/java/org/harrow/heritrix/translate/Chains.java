package org.harrow.heritrix.translate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;

/** Which of Harrow's services do the work of the processors in the three chains, and which are left without any. */
record Chains(Draft draft, DecideRules rules) {
    /** Harrow's services, each with the classes that it stands for. */
    private static final Map<String, List<String>> SERVICES = new TreeMap<>(Map.of(
            "extract-headers", List.of("ExtractorHTTP"),
            "extract-favicon", List.of("ExtractorHTTP"),
            "extract-html", List.of("ExtractorHTML", "JerichoExtractorHTML"),
            "extract-css", List.of("ExtractorCSS"),
            "extract-scripts", List.of("ExtractorJS"),
            "extract-xml", List.of("ExtractorSitemap", "ExtractorXML"),
            "extract-json", List.of("ExtractorJson"),
            "extract-pdf", List.of("ExtractorPDF", "ExtractorPDFContent"),
            "extract-hls", List.of(),
            "warc", List.of("WARCWriterChainProcessor", "WARCWriterProcessor")));

    private static final List<String> CHAINS = List.of("CandidateChain", "FetchChain", "DispositionChain");

    /** What Harrow cannot leave out. */
    private static final List<String> ESSENTIAL = List.of(
            "CandidateScoper", "PreconditionEnforcer", "FetchHTTP", "CandidatesProcessor", "DispositionProcessor");

    /** Whether a bean is of a kind that does nothing unless a chain or another bean refers to it. */
    static boolean isPassive(Bean bean) {
        return bean.type().matches("\\w+DecideRule|DecideRuleSequence|Config(String|File|Path)|\\w+Credential|Sheet")
                || bean.className()
                        .matches(
                                "org\\.archive\\.(modules\\.(extractor\\.\\w+|fetcher\\.Fetch\\w+|writer\\.\\w+)|crawler\\.(prefetch|postprocessor|processor)\\.\\w+)");
    }

    /** Returns the processors that run. */
    List<Bean> translate() {
        List<Bean> running = new ArrayList<>();
        for (Bean chain : CHAINS.stream()
                .flatMap(type -> draft.file.ofType(type).stream())
                .toList()) {
            for (Property item : chain.items("processors")) {
                draft.attempt(chain, item, () -> {
                    Bean processor = draft.file.bean(item.value());
                    if (processor.flag("enabled", true)) {
                        running.add(processor);
                    }
                });
            }
        }
        for (String type : ESSENTIAL) {
            if (running.stream().noneMatch(bean -> bean.type().startsWith(type))) {
                draft.problems.add(draft.file.place(0) + "no chain runs a " + type + ", whose work Harrow always does");
            }
        }
        Map<String, Object> guards = new LinkedHashMap<>();
        SERVICES.forEach((service, types) -> {
            List<Bean> beans =
                    running.stream().filter(bean -> types.contains(bean.type())).toList();
            if (beans.isEmpty()) {
                draft.append("services.disable", List.of(service), 0);
            }
            beans.forEach(bean -> draft.attempt(bean, () -> guard(service, bean, beans.size(), guards)));
        });
        if (!guards.isEmpty()) {
            draft.set("services.rules", guards, 0);
        }
        running.stream()
                .filter(bean -> bean.type().equals("ExtractorSWF"))
                .forEach(bean -> draft.note(bean, "Flash files are captured, but not read for links"));
        return running;
    }

    /** Whether {@link #translate} has seen to the property. */
    static boolean reads(Bean bean, Property property) {
        return property.name().equals("enabled")
                || (property.name().equals("shouldProcessRule")
                        && SERVICES.values().stream().anyMatch(types -> types.contains(bean.type())));
    }

    /** The scope's last rules, for what a Preselector blocks. */
    static List<Object> blocks(Bean preselector) {
        List<Object> entries = new ArrayList<>();
        for (String name : List.of("allowByRegex", "blockByRegex")) {
            String regex = preselector.text(name, "");
            if (!regex.isEmpty()) {
                entries.add(
                        DecideRules.entry("matches-regex", "reject", name.startsWith("allow"), Map.of("regex", regex)));
            }
        }
        return entries;
    }

    private void guard(String service, Bean bean, int sharing, Map<String, Object> guards) {
        if (sharing > 1
                && (service.equals("warc") || bean.find("shouldProcessRule").isPresent())) {
            throw Draft.untranslatable("a second processor for the work of " + service);
        }
        bean.find("shouldProcessRule").ifPresent(rule -> guards.put(service, rules.of(rule)));
    }
}
