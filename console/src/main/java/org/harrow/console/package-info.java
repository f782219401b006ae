/** The web face of a long-running container: a thin layer over its jobs and commands. */
@NullMarked
package org.harrow.console;

import org.jspecify.annotations.NullMarked;
