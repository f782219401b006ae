/** Heritrix's decide rules that count hops differently from Harrow's own. */
@NullMarked
package org.harrow.heritrix.rules;

import org.jspecify.annotations.NullMarked;
