/** The command line. Start at {@link Main}. */
@NullMarked
package org.harrow.shell;

import org.jspecify.annotations.NullMarked;
