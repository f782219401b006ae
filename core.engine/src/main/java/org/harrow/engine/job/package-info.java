/** Job folders and their lifecycle. */
@NullMarked
package org.harrow.engine.job;

import org.jspecify.annotations.NullMarked;
