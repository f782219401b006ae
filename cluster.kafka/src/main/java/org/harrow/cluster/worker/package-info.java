/** A running worker: its partitions, its outbox, and its view of the others. */
@NullMarked
package org.harrow.cluster.worker;

import org.jspecify.annotations.NullMarked;
