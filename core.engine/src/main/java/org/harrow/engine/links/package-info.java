/** The way of a link from its page through the candidate chain. */
@NullMarked
package org.harrow.engine.links;

import org.jspecify.annotations.NullMarked;
