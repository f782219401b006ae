/** Boots Felix and hands the command line to a bundle. Nothing here knows about crawling. */
@NullMarked
package org.harrow.launcher;

import org.jspecify.annotations.NullMarked;
