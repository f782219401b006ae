/** The deep seams that writers, browsers and clusters need. An ordinary plug-in uses none of them. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
