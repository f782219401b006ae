/** Seeds from the job file, from seed files and from the action directory. */
@NullMarked
package org.harrow.seeds.text;

import org.jspecify.annotations.NullMarked;
