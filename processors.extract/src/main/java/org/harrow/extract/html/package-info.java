/** Links in HTML. jsoup parses, and {@link org.harrow.extract.html.ElementLinks} decides what is a link. */
@NullMarked
package org.harrow.extract.html;

import org.jspecify.annotations.NullMarked;
