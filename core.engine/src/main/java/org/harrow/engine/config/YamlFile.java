package org.harrow.engine.config;

import static java.util.Objects.requireNonNull;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.RefusedException;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/** A YAML document as Strings, Lists and Maps, which knows the line that each of them came from. */
public final class YamlFile {
    private static final int MAX_CHARACTERS = 32 << 20;
    private static final int MAX_DEPTH = 32;
    /** Aliases can make a short file huge. */
    private static final int MAX_VALUES = 2_000_000;

    /** An anchor or a tag before a value, and the line breaks after a block of text, stay when it is replaced. */
    private static final Pattern SCALAR = Pattern.compile("((?:[&!]\\S*+\\s++)*+).*?(\\s*+)", Pattern.DOTALL);

    /** {@code start} and {@code end} count code points. */
    private record Span(int line, int start, int end) {}

    private final String name;
    private final IdentityHashMap<Object, Span> spans = new IdentityHashMap<>();
    private final Object root;

    private YamlFile(String name, Reader text) {
        this.name = name;
        LoadSettings settings =
                LoadSettings.builder().setCodePointLimit(MAX_CHARACTERS).build();
        try {
            this.root = new Compose(settings)
                    .composeReader(text)
                    .map(node -> convert(node, 0))
                    .orElse("");
        } catch (MarkedYamlEngineException e) {
            throw new RefusedException(name + line(e.getProblemMark()) + ": not valid YAML: " + e.getProblem()
                    + e.getContextMark()
                            .map(mark -> " (" + e.getContext() + " from line " + (mark.getLine() + 1) + ")")
                            .orElse(""));
        } catch (YamlEngineException e) {
            throw new RefusedException(name + ": "
                    + (e.getCause() instanceof CharacterCodingException
                            ? "the file is not UTF-8; save it as UTF-8"
                            : "not valid YAML: " + e.getMessage()));
        } catch (IllegalArgumentException e) {
            // The library lets these two out bare, and without a line.
            throw new RefusedException(
                    name
                            + ": not valid YAML: a backslash escape in double quotes, or a % escape in a tag, is malformed",
                    e);
        } catch (StackOverflowError _) {
            throw new RefusedException(name + ": nested more than " + MAX_DEPTH + " levels deep");
        }
    }

    /** The values of a file in another format, with the line of each key. */
    public YamlFile(String name, Map<String, Object> values, Map<String, Integer> lineOfKey) {
        this.name = name;
        this.root = values;
        values.forEach((key, value) -> {
            Integer line = lineOfKey.get(key);
            if (line != null) {
                Span span = new Span(line, 0, 0);
                spans.put(key, span);
                if (value instanceof List<?> items) {
                    items.forEach(item -> spans.put(item, span));
                }
            }
        });
    }

    public static YamlFile read(Path file) throws IOException {
        try (InputStream bytes = new FileInputStream(file.toFile())) {
            return read(String.valueOf(file.getFileName()), bytes);
        }
    }

    public static YamlFile read(String name, InputStream bytes) {
        return new YamlFile(name, new YamlUnicodeReader(bytes));
    }

    /** A file's text, in whichever of YAML's encodings it was saved. */
    public static String text(Path file) throws IOException {
        try (Reader text = new YamlUnicodeReader(new FileInputStream(file.toFile()))) {
            return text.readAllAsString();
        }
    }

    public static YamlFile parse(String name, String text) {
        return new YamlFile(name, new StringReader(text));
    }

    public static String dump(Map<String, ?> values) {
        return values.isEmpty() ? "" : dump(values, FlowStyle.BLOCK);
    }

    public static String dumpOnOneLine(Object value) {
        return dump(value, FlowStyle.FLOW).strip();
    }

    private static String dump(Object value, FlowStyle style) {
        DumpSettings settings = DumpSettings.builder()
                .setDefaultFlowStyle(style)
                .setSplitLines(false)
                .build();
        return new Dump(settings).dumpToString(value);
    }

    public Object root() {
        return root;
    }

    /** The document as names and values. */
    public Map<?, ?> map() {
        if (root instanceof Map<?, ?> map) {
            return map;
        } else if (root.equals("")) {
            return Map.of();
        }
        throw new RefusedException(place(root) + "expected settings, written as 'name: value'");
    }

    /** Such as {@code "job.yaml:12: "} for a key or value of this very document; else "". */
    public String place(Object part) {
        Span span = spans.get(part);
        return span == null ? "" : name + ":" + span.line + ": ";
    }

    /** The text that this document was parsed from, with other values in place of some of its own. */
    String replace(String text, IdentityHashMap<Object, String> values) {
        Map<Span, String> replacements = new TreeMap<>(Comparator.comparingInt(Span::start));
        values.forEach((old, value) -> {
            String other = replacements.put(requireNonNull(spans.get(old)), value);
            if (other != null && !other.equals(value)) {
                throw new RefusedException(place(old) + "an alias cannot stand for two different secrets");
            }
        });
        Dump quoted = new Dump(DumpSettings.builder()
                .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
                .setSplitLines(false)
                .build());
        int[] points = text.codePoints().toArray();
        StringBuilder replaced = new StringBuilder();
        int copied = 0;
        for (Map.Entry<Span, String> replacement : replacements.entrySet()) {
            Span span = replacement.getKey();
            Matcher old = SCALAR.matcher(new String(points, span.start, span.end - span.start));
            var _ = old.matches();
            replaced.append(new String(points, copied, span.start - copied)).append(old.group(1));
            replaced.append(quoted.dumpToString(replacement.getValue()).strip()).append(old.group(2));
            copied = span.end;
        }
        return replaced.append(new String(points, copied, points.length - copied))
                .toString();
    }

    @SuppressWarnings("StringCopy") // Lines are looked up by identity, so equal texts must be distinct objects.
    private Object convert(Node node, int depth) {
        if (depth > MAX_DEPTH || spans.size() > MAX_VALUES) {
            throw new RefusedException(name + line(node.getStartMark()) + ": more than " + MAX_DEPTH + " levels or "
                    + MAX_VALUES + " values; put long lists of seeds into a seed file");
        }
        Object value = switch (node) {
            case ScalarNode scalar -> new String(scalar.getTag().equals(Tag.NULL) ? "" : scalar.getValue());
            case SequenceNode list ->
                list.getValue().stream().map(item -> convert(item, depth + 1)).toList();
            case MappingNode map -> convertMap(map, depth);
            default -> throw new IllegalStateException("unexpected " + node.getNodeType());
        };
        node.getStartMark()
                .ifPresent(mark -> spans.put(
                        value,
                        new Span(
                                mark.getLine() + 1,
                                mark.getIndex(),
                                node.getEndMark().orElse(mark).getIndex())));
        return value;
    }

    private Map<Object, Object> convertMap(MappingNode node, int depth) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (NodeTuple pair : node.getValue()) {
            Object key = convert(pair.getKeyNode(), depth + 1);
            if (map.put(key, convert(pair.getValueNode(), depth + 1)) != null) {
                throw new RefusedException(place(key) + "'" + key + "' is given twice; merge the two");
            }
        }
        return map;
    }

    private static String line(Optional<Mark> mark) {
        return mark.map(found -> ":" + (found.getLine() + 1)).orElse("");
    }
}
