/** Name lookups, as prerequisites that are archived. */
@NullMarked
package org.harrow.fetch.dns;

import org.jspecify.annotations.NullMarked;
