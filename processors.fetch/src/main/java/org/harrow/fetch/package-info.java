/** What the bundle's parts share: faults, secrets, and the memory of what prerequisites said. */
@NullMarked
package org.harrow.fetch;

import org.jspecify.annotations.NullMarked;
