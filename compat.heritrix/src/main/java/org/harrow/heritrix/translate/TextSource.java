package org.harrow.heritrix.translate;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.harrow.heritrix.beans.Bean;
import org.harrow.heritrix.beans.Property;
import org.harrow.heritrix.beans.Value;

/** A list of seeds or prefixes: a ConfigString's text, or else the path of a ConfigFile. */
record TextSource(String text, Optional<String> path) {
    static TextSource of(Property property, Draft draft) {
        if (!(property.value() instanceof Value.Text)) {
            Bean bean = draft.file.bean(property.value());
            if (bean.type().equals("ConfigString")) {
                draft.allowOnly(bean, List.of("value"));
                return new TextSource(bean.text("value", ""), Optional.empty());
            }
        }
        return new TextSource("", Optional.of(pathOf(property, draft)).filter(path -> !path.isEmpty()));
    }

    static String pathOf(Property property, Draft draft) {
        if (property.value() instanceof Value.Text) {
            return property.text();
        }
        Bean bean = draft.file.bean(property.value());
        if (!List.of("ConfigFile", "ConfigPath").contains(bean.type())) {
            throw Draft.untranslatable(bean.className());
        }
        draft.allowOnly(bean, List.of("path", "name"));
        return bean.text("path", "");
    }

    /** The first word of each line that is not a comment. */
    static Stream<String> words(String text) {
        return text.replace("\uFEFF", "")
                .lines()
                .map(line -> line.strip().split("\\s", 2)[0])
                .filter(word -> !word.isEmpty() && !word.startsWith("#"));
    }
}
