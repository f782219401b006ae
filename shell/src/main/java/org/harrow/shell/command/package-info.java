/** Parses arguments for command services, runs them, and renders their results. */
@NullMarked
package org.harrow.shell.command;

import org.jspecify.annotations.NullMarked;
