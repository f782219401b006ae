/** One run of a launch: its threads, its controls and its end. */
@NullMarked
package org.harrow.engine.crawl;

import org.jspecify.annotations.NullMarked;
