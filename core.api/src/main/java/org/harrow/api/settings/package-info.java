/** Typed settings, declared beside the code that reads them. Start at {@link Setting}. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.settings;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
