package org.harrow.api.plugin;

import org.harrow.api.url.Surt;

/**
 * A {@code +} or {@code -} line of a seed list: a SURT prefix to bring into the scope or to keep out of it. Immutable.
 *
 * @param surtPrefix as {@link Surt#prefixOf} gives it
 */
public record ScopeDirective(boolean accept, String surtPrefix) {}
