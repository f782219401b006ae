/** The way of a seed from its module to the frontier. */
@NullMarked
package org.harrow.engine.seeds;

import org.jspecify.annotations.NullMarked;
