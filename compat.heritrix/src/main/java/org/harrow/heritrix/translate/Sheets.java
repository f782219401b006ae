package org.harrow.heritrix.translate;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;
import org.harrow.heritrix.beans.Value;

/** Turns each association into one sheet, with the values of all the sheets that it names. */
record Sheets(Draft draft, DecideRules rules) {
    private static final String BY_PREFIX = "SurtPrefixesSheetAssociation";
    private static final String BY_RULE = "DecideRuledSheetAssociation";

    static boolean isAssociation(Bean bean) {
        return bean.type().equals(BY_PREFIX) || bean.type().equals(BY_RULE);
    }

    void translate() {
        for (Bean association : draft.file.ofType(BY_PREFIX)) {
            draft.allowOnly(association, List.of("surtPrefixes", "targetSheetNames"));
            draft.attempt(
                    association,
                    () -> add(
                            association,
                            "match",
                            association.items("surtPrefixes").stream()
                                    .map(Property::text)
                                    .toList()));
        }
        Map<Long, List<Bean>> ordered = new TreeMap<>();
        for (Bean association : draft.file.ofType(BY_RULE)) {
            draft.allowOnly(association, List.of("rules", "order", "targetSheetNames"));
            draft.attempt(
                    association,
                    () -> ordered.computeIfAbsent(
                                    association
                                            .find("order")
                                            .map(Property::number)
                                            .orElse(0L),
                                    _ -> new ArrayList<>())
                            .add(association));
        }
        ordered.values().stream()
                .flatMap(List::stream)
                .forEach(association -> draft.attempt(
                        association,
                        () -> add(
                                association,
                                "rules",
                                association.find("rules").map(rules::of).orElse(List.of()))));
    }

    private void add(Bean association, String selector, List<?> selection) {
        Draft values = draft.forSheet();
        for (Property name : association.items("targetSheetNames")) {
            Bean sheet = draft.file.bean(new Value.Ref(name.text()));
            draft.allowOnly(sheet, List.of("map", "name"));
            sheet.items("map").forEach(entry -> draft.attempt(sheet, entry, () -> overlay(entry, values)));
        }
        if (!values.values.isEmpty() && !selection.isEmpty()) {
            // A sheet's map takes the place of the job's, so it needs the job's entries too.
            values.values.replaceAll((key, value) -> merged(draft.values.getOrDefault(key, ""), value));
            draft.append(
                    "sheets",
                    List.of(new TreeMap<>(Map.of(selector, selection, "set", values.values))),
                    association.line());
        }
    }

    private void overlay(Property entry, Draft values) {
        String[] path = entry.name().split("\\.", 2);
        Bean target = draft.file.bean(new Value.Ref(path[0]));
        String property = path[path.length - 1];
        StockBeans.mapping(target, property)
                .filter(mapping -> !mapping.equals(Mapping.ELSEWHERE))
                .or(() -> rules.mapping(target, property))
                .orElseThrow(() -> Draft.untranslatable("this entry"))
                .apply(target, new Property(property, entry.value(), entry.line()), values);
    }

    private static Object merged(Object general, Object particular) {
        if (!(general instanceof Map<?, ?> first && particular instanceof Map<?, ?> second)) {
            return particular;
        }
        Map<Object, Object> merged = new LinkedHashMap<>(first);
        merged.putAll(second);
        return merged;
    }
}
