/** One page in the browser, and its one way to the network. */
@NullMarked
package org.harrow.browser.page;

import org.jspecify.annotations.NullMarked;
