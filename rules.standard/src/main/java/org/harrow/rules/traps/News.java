package org.harrow.rules.traps;

/** What a page has that earlier pages of its host had not. */
enum News {
    NONE,
    /** Perhaps a real series, perhaps a counter. */
    NUMBERS,
    WORDS
}
