package org.harrow.index.text;

/**
 * What a capture says.
 *
 * @param problem why some of it is missing, unless the reason is a limit on its length; else ""
 */
public record PageText(String title, String body, String problem) {}
