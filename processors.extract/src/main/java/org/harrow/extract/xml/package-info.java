/** Links in sitemaps, feeds and SVG. */
@NullMarked
package org.harrow.extract.xml;

import org.jspecify.annotations.NullMarked;
