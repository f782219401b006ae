package org.harrow.heritrix.beans;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Applies the PropertyOverrideConfigurers, whose keys are paths such as {@code scope.rules[2].maxHops}. */
record Overrides(BeanFile file) {
    private static final Pattern INDEXED = Pattern.compile("(\\w+)\\[(\\d{1,9})]");

    void apply() {
        for (Bean block : file.ofType("PropertyOverrideConfigurer")) {
            for (Property override : block.find("properties").map(this::entries).orElse(List.of())) {
                try {
                    apply(override);
                } catch (IllegalArgumentException e) {
                    file.problem(override.line(), override.name() + ": " + e.getMessage());
                }
            }
        }
    }

    private List<Property> entries(Property block) {
        if (!(block.value() instanceof Value.Text(String text))) {
            return block.items();
        }
        Properties parsed = new Properties();
        try {
            parsed.load(new StringReader(text));
        } catch (IOException | IllegalArgumentException e) {
            file.problem(block.line(), "the overrides cannot be read: " + e.getMessage());
        }
        // Counted from the <value>, which by custom has the line after the <property>.
        Map<String, Integer> lines = new HashMap<>();
        int line = block.line();
        for (String written : text.lines().toList()) {
            lines.put(written.strip().split("[=:\\s]", 2)[0], ++line);
        }
        return parsed.stringPropertyNames().stream()
                .map(key -> new Property(
                        key, new Value.Text(parsed.getProperty(key)), lines.getOrDefault(key, block.line())))
                .sorted(Comparator.comparingInt(Property::line))
                .toList();
    }

    private void apply(Property override) {
        List<String> path = List.of(override.name().split("\\.", -1));
        if (path.size() < 2) {
            throw new IllegalArgumentException("an override is written bean.property=value");
        }
        Bean bean = file.bean(new Value.Ref(path.getFirst()));
        for (String step : path.subList(1, path.size() - 1)) {
            bean = file.bean(follow(bean, step));
        }
        Matcher indexed = INDEXED.matcher(path.getLast());
        if (!indexed.matches()) {
            bean.put(path.getLast(), override.value(), override.line());
            return;
        }
        List<Value> items = new ArrayList<>(
                bean.items(indexed.group(1)).stream().map(Property::value).toList());
        int index = Integer.parseInt(indexed.group(2));
        if (index < items.size()) {
            items.set(index, override.value());
        } else {
            items.add(override.value());
        }
        bean.put(indexed.group(1), new Value.Items(items), override.line());
    }

    private static Value follow(Bean bean, String step) {
        Matcher indexed = INDEXED.matcher(step);
        Optional<Property> found = indexed.matches()
                ? bean.items(indexed.group(1)).stream()
                        .skip(Integer.parseInt(indexed.group(2)))
                        .findFirst()
                : bean.find(step);
        return found.orElseThrow(() -> new IllegalArgumentException(bean.name() + " has no " + step))
                .value();
    }
}
