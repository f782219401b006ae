/** What Harrow's own tests and benchmarks share. It is not meant for plug-ins. */
@NullMarked
package org.harrow.testkit.internal;

import org.jspecify.annotations.NullMarked;
