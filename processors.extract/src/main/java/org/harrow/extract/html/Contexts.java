package org.harrow.extract.html;

/** Makes the contexts of links, such as {@code a/@href}. A run of like links shares one string. */
final class Contexts {
    private static final int MAX_NAME = 40;

    private String tag = "";
    private String attribute = "";
    private String context = "";

    String of(String newTag, String newAttribute) {
        if (!newTag.equals(tag) || !newAttribute.equals(attribute)) {
            tag = newTag;
            attribute = newAttribute;
            context = safe(tag) + "/@" + safe(attribute);
        }
        return context;
    }

    /** A page can put nearly anything into a name, and contexts go into logs and archives. */
    private static String safe(String name) {
        for (int i = 0; i < name.length(); i++) {
            if (i == MAX_NAME || name.charAt(i) <= ' ' || name.charAt(i) > '~') {
                return "*";
            }
        }
        return name;
    }
}
