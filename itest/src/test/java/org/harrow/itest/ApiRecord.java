package org.harrow.itest;

import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Tree;
import aQute.bnd.service.diff.Type;
import aQute.bnd.version.Version;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A bundle's API as bnd's differ sees it, in text that can be kept in the source tree in place of a released jar. Each
 * element has its kind, its name, and what adding and removing it would mean, unless that is MINOR and MAJOR.
 */
record ApiRecord(String text) {
    private static final String HEADER = "# core.api's baseline, format 1. Generated; see docs/development.md.\n";
    private static final String DETAIL = " | ";
    private static final String USUAL_DELTAS = "MINOR/MAJOR";
    /** What types inherit from the JDK changes with the JDK. */
    private static final Pattern INHERITED = Pattern.compile(
            "jdk\\..*|(clone|finalize|hashCode|toString|name|ordinal|describeConstable|getDeclaringClass)\\(\\)"
                    + "|equals\\(java.lang.Object\\)|compareTo\\(java.lang.(Enum|Object)\\)");

    static ApiRecord of(Path bundle) throws Exception {
        StringBuilder text = new StringBuilder(HEADER);
        write(new DiffPluginImpl().tree(bundle.toFile()).get("<api>").serialize(), 0, text);
        return new ApiRecord(text.toString());
    }

    /** The packages whose version is too low for how they differ from the baseline, each with its changes. */
    List<String> violationsOf(ApiRecord baseline) throws Exception {
        List<String> violations = new ArrayList<>();
        for (Diff change : tree().diff(baseline.tree()).getChildren()) {
            if (change.getType() != Type.PACKAGE || change.getDelta() == Delta.ADDED) {
                continue;
            }
            if (change.getDelta() == Delta.REMOVED) {
                violations.add(change.getName() + " was removed");
                continue;
            }
            Version old = versionOf(change.getOlder());
            Version needed = switch (change.getDelta()) {
                case MAJOR -> new Version(old.getMajor() + 1, 0, 0);
                case MINOR -> new Version(old.getMajor(), old.getMinor() + 1, 0);
                default -> old;
            };
            if (versionOf(change.getNewer()).compareTo(needed) < 0) {
                violations.add(change.getName() + " needs version " + needed + ": "
                        + differences(change, "").toList());
            }
        }
        return violations;
    }

    private static Stream<String> differences(Diff diff, String place) {
        return switch (diff.getDelta()) {
            case UNCHANGED, IGNORED -> Stream.of();
            case ADDED, REMOVED -> Stream.of(diff.getDelta() + " " + diff.getName() + " in " + place);
            default -> diff.getChildren().stream().flatMap(child -> differences(child, diff.getName()));
        };
    }

    private static Version versionOf(Tree apiPackage) {
        return Stream.of(apiPackage.getChildren())
                .filter(child -> child.getType() == Type.VERSION)
                .map(child -> new Version(child.getName()))
                .findFirst()
                .orElseThrow();
    }

    /** One line for each element, indented by its depth. An element whose children have none shares their line. */
    private static void write(Tree.Data element, int depth, StringBuilder text) {
        List<Tree.Data> children = childrenOf(element);
        text.append(" ".repeat(depth)).append(words(element));
        if (depth > 1 && children.stream().allMatch(child -> childrenOf(child).isEmpty())) {
            text.append(
                    children.stream().map(child -> DETAIL + words(child)).collect(Collectors.joining("", "", "\n")));
        } else {
            text.append('\n');
            children.forEach(child -> write(child, depth + 1, text));
        }
    }

    private static List<Tree.Data> childrenOf(Tree.Data element) {
        return element.children == null
                ? List.of()
                : Stream.of(element.children)
                        .filter(child -> !INHERITED.matcher(child.name).matches())
                        .toList();
    }

    private static String words(Tree.Data element) {
        String deltas = element.add + "/" + element.rem;
        String name = element.name.replace("|", "%7C").replace("\r", "%0D").replace("\n", "%0A");
        return element.type + (deltas.equals(USUAL_DELTAS) ? "" : ":" + deltas) + " " + name;
    }

    private Tree tree() throws Exception {
        return new DiffPluginImpl()
                .deserialize(read(new ArrayDeque<>(text.lines().skip(1).toList()), 0));
    }

    private static Tree.Data read(Deque<String> lines, int depth) {
        List<Tree.Data> line = Stream.of(lines.pop().substring(depth).split(Pattern.quote(DETAIL), -1))
                .map(ApiRecord::element)
                .toList();
        List<Tree.Data> children = new ArrayList<>(line.subList(1, line.size()));
        while (!lines.isEmpty() && lines.peek().startsWith(" ".repeat(depth + 1))) {
            children.add(read(lines, depth + 1));
        }
        line.getFirst().children = children.toArray(Tree.Data[]::new);
        return line.getFirst();
    }

    private static Tree.Data element(String words) {
        String[] kindAndName = words.split(" ", 2);
        String[] kind = (kindAndName[0] + ":" + USUAL_DELTAS).split("[:/]", -1);
        Tree.Data element = new Tree.Data();
        element.type = Type.valueOf(kind[0]);
        element.add = Delta.valueOf(kind[1]);
        element.rem = Delta.valueOf(kind[2]);
        element.name = kindAndName[1];
        return element;
    }
}
