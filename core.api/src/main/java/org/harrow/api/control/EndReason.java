package org.harrow.api.control;

import java.util.Locale;

/** Why a crawl ended: the first of these that occurred. */
public enum EndReason {
    /** Nothing was left to fetch, parked hosts and spent budgets aside. */
    EXHAUSTED,
    PAGE_LIMIT,
    BYTE_LIMIT,
    TIME_LIMIT,
    STOPPED,
    ERROR;

    /** Such as {@code page limit}. */
    public String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
