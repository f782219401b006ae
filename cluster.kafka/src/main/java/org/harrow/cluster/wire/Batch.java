package org.harrow.cluster.wire;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.harrow.api.spi.News;

/**
 * One message of news.
 *
 * @param worker who sent it
 * @param moreSeeds whether its sender is in the middle of a list of seeds
 */
public record Batch(String worker, boolean moreSeeds, List<News> news) {
    /** Well below the megabyte that brokers accept by default. */
    private static final int FULL = 128 * 1024;

    public static Batch decode(ConsumerRecord<String, byte[]> message) {
        return Decoder.read(message, in -> {
            boolean moreSeeds = in.flag();
            List<News> news = new ArrayList<>();
            while (in.hasMore()) {
                news.add(NewsFormat.decode(in.block()));
            }
            return new Batch(message.key(), moreSeeds, news);
        });
    }

    /** Packs encoded pieces of news into one message or more. Only the last can say that no more seeds follow. */
    public static List<byte[]> pack(List<byte[]> pieces, boolean moreSeeds) {
        List<byte[]> messages = new ArrayList<>();
        int from = 0;
        do {
            int to = from;
            for (int size = 0; to < pieces.size() && size < FULL; to++) {
                size += pieces.get(to).length;
            }
            Encoder out = new Encoder().number(Encoder.VERSION).flag(moreSeeds || to < pieces.size());
            pieces.subList(from, to).forEach(out::block);
            messages.add(out.toBytes());
            from = to;
        } while (from < pieces.size());
        return messages;
    }
}
