/** Finds a URL's line in a JSON Lines log of any length, through an index that is built beside the crawl. */
@NullMarked
package org.harrow.engine.report.lookup;

import org.jspecify.annotations.NullMarked;
