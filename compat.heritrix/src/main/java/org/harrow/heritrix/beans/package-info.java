/** Reads Spring's XML as data: no class is loaded, and nothing is fetched. */
@NullMarked
package org.harrow.heritrix.beans;

import org.jspecify.annotations.NullMarked;
