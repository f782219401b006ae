/** Chromium's processes, and the DevTools protocol. Nothing here is loaded before a page is rendered. */
@NullMarked
package org.harrow.browser.chromium;

import org.jspecify.annotations.NullMarked;
