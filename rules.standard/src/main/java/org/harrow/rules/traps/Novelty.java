package org.harrow.rules.traps;

/** What a page has that earlier pages of its host had not. */
enum Novelty {
    NONE,
    /** Perhaps a real series, perhaps a counter. */
    NUMBERS,
    WORDS
}
