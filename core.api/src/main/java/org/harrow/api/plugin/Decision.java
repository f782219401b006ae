package org.harrow.api.plugin;

/** A {@link DecideRule}'s answer. */
public enum Decision {
    ACCEPT,
    REJECT,
    /** No opinion. */
    NONE
}
