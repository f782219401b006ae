/** The processor that renders pages: which pages, in what order of steps, and what is kept. */
@NullMarked
package org.harrow.browser;

import org.jspecify.annotations.NullMarked;
