/** The steps from a URL to the key under which it counts as seen. */
@NullMarked
package org.harrow.rules.canonical;

import org.jspecify.annotations.NullMarked;
