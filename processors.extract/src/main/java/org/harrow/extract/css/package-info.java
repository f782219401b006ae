/** Links in style sheets. */
@NullMarked
package org.harrow.extract.css;

import org.jspecify.annotations.NullMarked;
