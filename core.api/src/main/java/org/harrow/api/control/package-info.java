/** Jobs, their events, and the commands that operate them. Start at {@link Jobs} or {@link Command}. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.control;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
