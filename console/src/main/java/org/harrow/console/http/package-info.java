/** Requests, routes and answers. */
@NullMarked
package org.harrow.console.http;

import org.jspecify.annotations.NullMarked;
