/** A page as a jsoup document. It is a package of its own, so that a plug-in that does not use it can embed another jsoup. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.html;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
