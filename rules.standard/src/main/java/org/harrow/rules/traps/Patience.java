package org.harrow.rules.traps;

import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;

/** How many pages in a row may bring nothing new before a suspected trap is cut. */
final class Patience {
    static final Setting<Long> LOOPING = Setting.of(
            "traps.looping-pages",
            SettingType.COUNT,
            "10",
            "How many pages in a row may bring nothing new where paths nest, queries grow, or a calendar has gone past"
                    + " the end of next year.");
    static final Setting<Long> EMPTY = Setting.of(
            "traps.empty-pages",
            SettingType.COUNT,
            "200",
            "How many pages in a row may bring nothing new in a calendar's past and near future, or in a numbered series.");
    static final Setting<Long> NUMBERS_ONLY = Setting.of(
            "traps.numbers-only-pages",
            SettingType.COUNT,
            "100000",
            "How many pages in a row of a numbered or dated series may bring new numbers but no new words.");

    /** After news, one in this many of the allowed pages goes by unread, so real sites are hardly slowed. */
    private static final int UNREAD_SHARE = 16;

    private long sinceNews;
    private long sinceWords;

    /** Counts a page of the suspected trap, and answers whether it has to be read. */
    synchronized boolean countPage(long limit, long numbersOnlyLimit) {
        sinceNews++;
        sinceWords++;
        return sinceNews > limit / UNREAD_SHARE || sinceWords > numbersOnlyLimit;
    }

    /** Takes what a page brought, and answers whether its links into the trap are to be cut. */
    synchronized boolean isExhaustedBy(Novelty novelty, long limit, long numbersOnlyLimit) {
        if (novelty != Novelty.NONE) {
            sinceNews = 0;
        }
        if (novelty == Novelty.WORDS) {
            sinceWords = 0;
        }
        return sinceNews > limit || sinceWords > numbersOnlyLimit;
    }
}
