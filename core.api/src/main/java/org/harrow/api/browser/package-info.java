/** Behaviours: what a third party can do to a page while it is rendered. */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.browser;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
