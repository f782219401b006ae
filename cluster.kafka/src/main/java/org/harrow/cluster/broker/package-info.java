/** The Kafka clients, and the topics of one crawl. */
@NullMarked
package org.harrow.cluster.broker;

import org.jspecify.annotations.NullMarked;
