/** Runs a plug-in in a unit test, without a container. Start at {@link org.harrow.testkit.TestJob}. */
@NullMarked
package org.harrow.testkit;

import org.jspecify.annotations.NullMarked;
