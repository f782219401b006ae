/** URLs as browsers read them, and the SURT form that scopes, sheets and queues are keyed by. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.url;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
