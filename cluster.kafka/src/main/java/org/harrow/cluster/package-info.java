/** One crawl on several machines, over Apache Kafka. */
@NullMarked
package org.harrow.cluster;

import org.jspecify.annotations.NullMarked;
