/** Who gets in, and to which files. */
@NullMarked
package org.harrow.console.access;

import org.jspecify.annotations.NullMarked;
