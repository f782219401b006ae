/** HTTP/1.1 exchanges, recorded as they crossed the wire. */
@NullMarked
package org.harrow.fetch.http;

import org.jspecify.annotations.NullMarked;
