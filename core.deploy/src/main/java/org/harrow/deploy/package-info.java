/** Hot deploy: from a file in the plug-ins folder to a running bundle, without a gap when one replaces another. */
@NullMarked
package org.harrow.deploy;

import org.jspecify.annotations.NullMarked;
