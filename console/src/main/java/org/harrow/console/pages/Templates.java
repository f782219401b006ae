package org.harrow.console.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import org.harrow.api.control.Printable;
import org.harrow.api.settings.Quantities;
import org.harrow.console.http.Exchange;

/**
 * Fills the templates. Every value is escaped, and has its control characters and direction overrides spelt out; only
 * the layout takes markup, and that from another template. Any thread may call it.
 */
final class Templates {
    /** Text that keeps its line breaks, for a text area. It is escaped like any other. */
    record Lines(String text) {}

    private static final Map<String, Mustache.Lambda> FORMATS = Map.of(
            "as-count", (part, out) -> out.write(number(part.execute(), Templates::count)),
            "as-size", (part, out) -> out.write(number(part.execute(), Quantities::formatSize)),
            "as-query", (part, out) -> out.write(Exchange.encode(part.execute())),
            "as-words",
                    (part, out) -> out.write(part.execute()
                            .replace('-', ' ')
                            .replaceAll("\\burl\\b", "URL")
                            .replaceAll("\\bwarc\\b", "WARC")));

    private final Map<String, Template> compiled = new ConcurrentHashMap<>();
    private final Mustache.Compiler compiler = Mustache.compiler()
            .defaultValue("")
            .emptyStringIsFalse(true)
            .zeroIsFalse(true)
            .withLoader(Templates::open)
            .withFormatter(value -> value instanceof Lines lines ? lines.text : Printable.line(value.toString()));

    String page(String name, Map<String, Object> model) {
        Map<String, Object> framed = new HashMap<>(model);
        framed.put("content", (Mustache.Lambda) (_, out) -> template(name).execute(model, FORMATS, out));
        StringWriter page = new StringWriter();
        template("layout").execute(framed, FORMATS, page);
        return page.toString();
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private static String number(String digits, LongFunction<String> format) {
        return digits.isEmpty() ? "" : format.apply(Long.parseLong(digits));
    }

    private Template template(String name) {
        return compiled.computeIfAbsent(name, _ -> {
            try (Reader text = open(name)) {
                return compiler.compile(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Reader open(String name) {
        return new InputStreamReader(requireNonNull(Templates.class.getResourceAsStream(name + ".html"), name), UTF_8);
    }
}
