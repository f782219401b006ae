/** The shell: its socket, the Gogo session behind it, and the prompt before it. */
@NullMarked
package org.harrow.shell.attach;

import org.jspecify.annotations.NullMarked;
