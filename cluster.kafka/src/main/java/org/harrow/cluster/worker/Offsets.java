package org.harrow.cluster.worker;

import org.apache.kafka.common.TopicPartition;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.cluster.wire.Decoder;
import org.harrow.cluster.wire.Encoder;

/**
 * How far this worker's frontier holds each partition. They are committed with the frontier, and say where to read on;
 * the group's offsets cannot, since a new owner must read from the start.
 */
record Offsets(Store store) {
    Offsets(JobContext job) {
        this(job.store("cluster-offsets-1"));
    }

    long get(TopicPartition partition) {
        return store.get(partition.toString())
                .map(bytes -> new Decoder(bytes).number())
                .orElse(0L);
    }

    boolean has(TopicPartition partition) {
        return store.get(partition.toString()).isPresent();
    }

    void put(TopicPartition partition, long offset) {
        store.put(partition.toString(), new Encoder().number(offset).toBytes());
    }

    void remove(TopicPartition partition) {
        store.remove(partition.toString());
    }
}
