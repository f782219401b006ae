/** Links that a response's header gives or implies, and its robots directives. */
@NullMarked
package org.harrow.extract.http;

import org.jspecify.annotations.NullMarked;
