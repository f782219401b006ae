/** What workers write to Kafka, and its encoding. */
@NullMarked
package org.harrow.cluster.wire;

import org.jspecify.annotations.NullMarked;
