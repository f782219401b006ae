/** Explains what became of one URL, from a launch's logs. */
@NullMarked
package org.harrow.commands.why;

import org.jspecify.annotations.NullMarked;
