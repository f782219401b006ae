/** Clicking through a page's states. */
@NullMarked
package org.harrow.browser.explore;

import org.jspecify.annotations.NullMarked;
