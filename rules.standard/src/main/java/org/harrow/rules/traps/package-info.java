/** Bounds sites that make up URLs without end, and tells the operator where. */
@NullMarked
package org.harrow.rules.traps;

import org.jspecify.annotations.NullMarked;
