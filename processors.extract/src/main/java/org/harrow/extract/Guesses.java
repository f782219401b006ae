package org.harrow.extract;

import java.util.List;

/** Which strings are worth a request: those that look like a URL, or like a path to a file of a known type. */
public final class Guesses {
    /** Longer strings are data. */
    public static final int MAX_LENGTH = 2048;

    /** Signs of markup, code, patterns and templates. */
    private static final String FOREIGN = "<>\"`{}\\^*|$";

    /** URLs that scripts and JSON-LD use as names. */
    private static final List<String> VOCABULARIES =
            List.of("www.w3.org/1", "www.w3.org/2", "www.w3.org/ns/", "www.w3.org/XML/", "schema.org", "ogp.me/ns");

    private Guesses() {}

    public static boolean isPlausible(String text) {
        if (text.length() < 4 || text.length() > MAX_LENGTH || (text.indexOf('.') < 0 && hostStart(text) == 0)) {
            return false;
        }
        int pathEnd = text.length();
        for (int i = text.length() - 1; i >= 0; i--) {
            char c = text.charAt(i);
            if (c < ' ' || FOREIGN.indexOf(c) >= 0) {
                return false;
            }
            pathEnd = c == '?' || c == '#' ? i : pathEnd;
        }
        String path = text.substring(0, pathEnd);
        if (path.contains("%s") || path.contains("/:") || text.indexOf(' ', pathEnd) >= 0) {
            return false;
        }
        int host = hostStart(path);
        return host > 0 ? isUrl(text, path, host) : isFilePath(path);
    }

    /** Where the host starts in an http, https or scheme-relative URL; 0 in anything else. */
    private static int hostStart(String text) {
        if (text.regionMatches(true, 0, "https://", 0, 8)) {
            return 8;
        }
        return text.regionMatches(true, 0, "http://", 0, 7) ? 7 : text.startsWith("//") ? 2 : 0;
    }

    private static boolean isUrl(String text, String path, int hostStart) {
        int slash = path.indexOf('/', hostStart);
        String host = path.substring(hostStart, slash < 0 ? path.length() : slash);
        boolean hostIsWhole = !host.isEmpty()
                && Character.isLetterOrDigit(host.charAt(0))
                && Character.isLetterOrDigit(host.charAt(host.length() - 1))
                && host.chars().allMatch(c -> Character.isLetterOrDigit(c) || "-._:".indexOf(c) >= 0)
                && (host.contains(".") || (hostStart > 2 && slash >= 0));
        return hostIsWhole
                && (path.indexOf(' ') < 0 || (slash >= 0 && isFilePath(path.substring(slash))))
                && "=?&".indexOf(text.charAt(text.length() - 1)) < 0
                && VOCABULARIES.stream().noneMatch(name -> text.startsWith(name, hostStart));
    }

    private static boolean isFilePath(String path) {
        String extension = FileTypes.extension(path);
        if (!FileTypes.isKnown(extension) || path.indexOf(':') >= 0) {
            return false;
        }
        int nameStart = path.lastIndexOf('/') + 1;
        int nameEnd = path.length() - extension.length() - 1;
        if (nameEnd == nameStart || ".-@ ".indexOf(path.charAt(nameStart)) >= 0 || path.charAt(nameEnd - 1) == ' ') {
            return false;
        }
        // A space belongs to a file's name only in what is plainly a path; elsewhere it is a sentence's.
        int space = path.indexOf(' ');
        if (space >= 0 && (nameStart == 0 || path.indexOf('/') > space || path.contains(" /") || path.contains("/ "))) {
            return false;
        }
        return nameStart > 0 || isBareFileName(path, extension);
    }

    /** Without a slash, a dotted word is often a product such as Node.js, a name such as a.b.doc, or code. */
    private static boolean isBareFileName(String name, String extension) {
        boolean isProduct = extension.equals("js") && Character.isUpperCase(name.charAt(0));
        boolean isQualifiedName = !FileTypes.isEmbedded(name)
                && name.indexOf('.') != name.lastIndexOf('.')
                && name.chars().allMatch(c -> c == '.' || Character.isLetter(c))
                && !name.contains(".tar.");
        return !isProduct && !isQualifiedName && name.chars().noneMatch(c -> "=,;()[]".indexOf(c) >= 0);
    }
}
