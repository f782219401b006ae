/** Heritrix's REST protocol, under /engine. */
@NullMarked
package org.harrow.heritrix.rest;

import org.jspecify.annotations.NullMarked;
