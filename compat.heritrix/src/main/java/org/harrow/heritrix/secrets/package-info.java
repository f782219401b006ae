/** Shows a job file to a web user without its secrets, and puts them back after an edit. */
@NullMarked
package org.harrow.heritrix.secrets;

import org.jspecify.annotations.NullMarked;
