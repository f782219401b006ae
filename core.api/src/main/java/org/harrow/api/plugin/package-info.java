/** What a plug-in implements and is handed. Start at {@link Processor}, {@link DecideRule} or {@link SeedModule}. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
