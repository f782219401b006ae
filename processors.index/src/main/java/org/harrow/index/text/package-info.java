/** From captures to text, and from text to terms. */
@NullMarked
package org.harrow.index.text;

import org.jspecify.annotations.NullMarked;
