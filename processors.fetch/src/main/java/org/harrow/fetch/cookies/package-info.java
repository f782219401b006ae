/** Cookies, by RFC 6265. */
@NullMarked
package org.harrow.fetch.cookies;

import org.jspecify.annotations.NullMarked;
