/** The durable state, and the grouped commit that keeps it in step with WARCs and logs. */
@NullMarked
package org.harrow.engine.state;

import org.jspecify.annotations.NullMarked;
