package org.harrow.api.plugin;

/** How one URI led to another, with the letter that Heritrix gives it in a hop path. */
public enum Hop {
    LINK('L'),
    /** Something that a browser loads to show the page. */
    EMBED('E'),
    /** A string that looks like a URL. */
    GUESS('X'),
    REDIRECT('R'),
    PREREQUISITE('P'),
    /** Not named but implied, as {@code /favicon.ico} is. */
    IMPLIED('I'),
    /** A sitemap, or an entry of one. */
    SITEMAP('M'),
    SUBMIT('S');

    private final char letter;

    Hop(char letter) {
        this.letter = letter;
    }

    public char letter() {
        return letter;
    }
}
