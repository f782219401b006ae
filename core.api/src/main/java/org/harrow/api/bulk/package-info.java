/** For fetchers and parsers that work through bodies of any size, beside many other visits. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.bulk;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
