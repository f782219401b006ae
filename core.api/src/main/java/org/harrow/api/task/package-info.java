/** Work that {@code harrow serve} does on a schedule. Start at {@link Task}. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.task;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
