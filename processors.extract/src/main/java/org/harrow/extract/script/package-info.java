/** Imports and guesses in scripts and JSON. */
@NullMarked
package org.harrow.extract.script;

import org.jspecify.annotations.NullMarked;
