package org.harrow.cluster.command;

import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.harrow.api.control.RefusedException;
import org.harrow.api.control.Result;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.spi.News;
import org.harrow.cluster.broker.Brokers;
import org.harrow.cluster.broker.Feed;
import org.harrow.cluster.broker.Post;
import org.harrow.cluster.wire.Batch;
import org.harrow.cluster.wire.Forced;
import org.harrow.cluster.wire.NewsFormat;
import org.harrow.cluster.wire.Notice;

/** Sends what one worker captured to be fetched again. */
record Requeueing(Survey survey, String worker) {
    Result perform() {
        Notice.Report known = survey.roster().reports().stream()
                .filter(report -> report.worker().equals(worker))
                .findFirst()
                .orElseThrow(() ->
                        new RefusedException("the crawl has no worker '" + worker + "'; 'harrow cluster' lists them"));
        if (survey.isRunning(known)) {
            throw new RefusedException(worker + " is running, or has not been silent for its session timeout yet");
        }
        AtomicLong count = new AtomicLong();
        Brokers brokers = survey.brokers();
        try (Post post = new Post(brokers, worker)) {
            for (int partition = 0; partition < survey.partitions(); partition++) {
                TopicPartition done = brokers.topics().done(partition);
                TopicPartition links = brokers.topics().links(partition);
                try (Feed feed = new Feed(brokers, done, 0)) {
                    feed.readAll(brokers.end(done, Brokers.FIRST_CONTACT), messages -> {
                        List<byte[]> again = captures(messages);
                        if (!again.isEmpty()) {
                            post.deliver(Map.of(links, again), false);
                            count.addAndGet(again.size());
                        }
                    });
                }
            }
        }
        return Result.message("Requeued " + count + " URLs that " + worker + " had captured."
                + (survey.members().isEmpty() ? " Start a worker to fetch them." : ""));
    }

    private List<byte[]> captures(List<ConsumerRecord<String, byte[]>> messages) {
        return messages.stream()
                .filter(message -> worker.equals(message.key()))
                .flatMap(message -> Batch.decode(message).news().stream())
                .flatMap(piece -> piece instanceof News.Done done && done.captured()
                        ? Stream.of(done.candidate())
                        : Stream.empty())
                .map(candidate -> Forced.identified(new News.Found(candidate.with(Attribute.FORCE_FETCH, true))))
                .map(NewsFormat::encode)
                .toList();
    }
}
