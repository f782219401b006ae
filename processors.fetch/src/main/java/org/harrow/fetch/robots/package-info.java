/** robots.txt, by RFC 9309. */
@NullMarked
package org.harrow.fetch.robots;

import org.jspecify.annotations.NullMarked;
