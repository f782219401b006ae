package org.harrow.heritrix.beans;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import org.harrow.api.control.RefusedException;

/** The beans of one file, with its override blocks applied. Not for several threads. */
public final class BeanFile {
    public static final int MAX_BYTES = 32 << 20;

    /** Attributes that say how Spring wires a bean, and nothing about what it does. */
    private static final Set<String> WIRING =
            Set.of("id", "name", "class", "autowire", "autowire-candidate", "primary", "depends-on", "scope");

    private final String name;
    private final List<Bean> beans = new ArrayList<>();
    private final Map<String, Bean> byId = new HashMap<>();
    private final List<String> problems = new ArrayList<>();

    /** Throws RefusedException if the document is not Spring's XML at all. */
    public BeanFile(String name, byte[] document) {
        this.name = name;
        for (Element element : parse(document).children()) {
            if (element.name().equals("bean")) {
                declare(element);
            } else if (!element.name().equals("annotation-config")) {
                unreadable(element);
            }
        }
        new Overrides(this).apply();
    }

    /** The top-level beans, in the file's order. */
    public List<Bean> beans() {
        return List.copyOf(beans);
    }

    public List<Bean> ofType(String type) {
        return beans.stream().filter(bean -> bean.type().equals(type)).toList();
    }

    public List<String> problems() {
        return List.copyOf(problems);
    }

    /** The bean that a value is or refers to, or an IllegalArgumentException. */
    public Bean bean(Value value) {
        return switch (value) {
            case Bean bean -> bean;
            case Value.Ref(String id) ->
                Optional.ofNullable(byId.get(id))
                        .orElseThrow(() -> new IllegalArgumentException("there is no bean '" + id + "'"));
            default -> throw new IllegalArgumentException("a bean is expected");
        };
    }

    /** Such as {@code "crawler-beans.cxml:12: "}. */
    public String place(int line) {
        return name + (line > 0 ? ":" + line : "") + ": ";
    }

    void problem(int line, String words) {
        problems.add(place(line) + words);
    }

    private Element parse(byte[] document) {
        if (document.length > MAX_BYTES) {
            throw new RefusedException(place(0) + "larger than 32 MiB; put long lists of seeds into a seed file");
        }
        try {
            Element root = Element.parse(document);
            if (!root.name().equals("beans")) {
                throw new RefusedException(place(root.line()) + "expected <beans>, not <" + root.name() + ">");
            }
            return root;
        } catch (XMLStreamException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNumber();
            String reason = String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", "");
            throw new RefusedException(place(line) + "not valid XML: " + reason, e);
        }
    }

    private void declare(Element element) {
        Bean bean = define(element);
        beans.add(bean);
        if (!id(element).isEmpty() && byId.put(id(element), bean) != null) {
            problem(element.line(), "there are two beans '" + id(element) + "'");
        }
    }

    /** What is neither wiring nor a property, such as a parent or a constructor's argument, is kept as a property. */
    private Bean define(Element element) {
        Bean bean = new Bean(id(element), element.attribute("class"), element.line());
        element.attributes().forEach((attribute, text) -> {
            if (!WIRING.contains(attribute)) {
                bean.put(attribute.replaceFirst("^p:", ""), new Value.Text(text), element.line());
            }
        });
        for (Element child : element.children()) {
            bean.put(
                    child.name().equals("property") ? child.attribute("name") : child.name(),
                    content(child),
                    child.line());
        }
        return bean;
    }

    private Value content(Element holder) {
        String ref = holder.attribute("ref") + holder.attribute("value-ref");
        if (!ref.isEmpty()) {
            return new Value.Ref(ref);
        } else if (holder.children().size() > 1) {
            unreadable(holder.children().getFirst());
        }
        return holder.children().isEmpty()
                ? new Value.Text(holder.attribute("value") + holder.text())
                : value(holder.children().getLast());
    }

    private Value value(Element element) {
        return switch (element.name()) {
            case "bean" -> define(element);
            case "ref" -> new Value.Ref(element.attribute("bean") + element.attribute("local"));
            case "value", "null" -> new Value.Text(element.text());
            case "list", "set", "array" ->
                new Value.Items(new ArrayList<>(
                        element.children().stream().map(this::value).toList()));
            case "map", "props" -> {
                Map<String, Property> entries = new LinkedHashMap<>();
                for (Element entry : element.children()) {
                    entries.put(
                            entry.attribute("key"), new Property(entry.attribute("key"), content(entry), entry.line()));
                }
                yield new Value.Entries(entries);
            }
            default -> {
                unreadable(element);
                yield new Value.Text("");
            }
        };
    }

    private void unreadable(Element element) {
        problem(element.line(), "<" + element.name() + "> cannot be translated here");
    }

    private static String id(Element element) {
        return element.attributes().getOrDefault("id", element.attribute("name"));
    }
}
