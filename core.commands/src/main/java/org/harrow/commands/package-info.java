/** The operator's commands. Start at {@link StandardCommands}. */
@NullMarked
package org.harrow.commands;

import org.jspecify.annotations.NullMarked;
