/** Finds services, orders them into chains, and swaps them while a crawl runs. */
@NullMarked
package org.harrow.engine.chain;

import org.jspecify.annotations.NullMarked;
