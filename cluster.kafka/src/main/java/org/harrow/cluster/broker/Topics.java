package org.harrow.cluster.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.url.Surt;
import org.harrow.api.url.WebUrl;

/** The names of one crawl's topics and consumer group, and the partition in which a host belongs. */
public record Topics(String crawl) {
    public String group() {
        return "harrow." + crawl;
    }

    /** URIs to be queued, by host. The group shares out these partitions. */
    public TopicPartition links(int partition) {
        return new TopicPartition(group() + ".links", partition);
    }

    /** URIs that are done, partitioned as the links are. */
    public TopicPartition done(int partition) {
        return new TopicPartition(group() + ".done", partition);
    }

    /** Seeds, their redirects, and scope directives. */
    public TopicPartition scope() {
        return new TopicPartition(group() + ".scope", 0);
    }

    /** See {@link Notice}. */
    public TopicPartition control() {
        return new TopicPartition(group() + ".control", 0);
    }

    public List<TopicPartition> allLinks(int partitions) {
        return IntStream.range(0, partitions).mapToObj(this::links).toList();
    }

    /** Part of the stored format: a crawl's hosts must never change their partitions. */
    public static int partitionOf(String queueKey, int partitions) {
        CRC32 checksum = new CRC32();
        checksum.update(queueKey.getBytes(UTF_8));
        // A checksum is linear, so hosts that are numbered in a row would share few partitions without the mixing.
        return (int) (((checksum.getValue() * 0x9E3779B97F4A7C15L) >>> 33) % partitions);
    }

    public static int partitionOf(WebUrl url, int partitions) {
        return partitionOf(Surt.queueKey(url), partitions);
    }
}
