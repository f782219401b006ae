/** A harness that runs the assembled product against loopback sites, and reads what it archived. */
@NullMarked
package org.harrow.itest;

import org.jspecify.annotations.NullMarked;
