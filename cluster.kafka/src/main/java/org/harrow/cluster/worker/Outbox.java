package org.harrow.cluster.worker;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.harrow.api.plugin.Store;
import org.harrow.api.spi.CrawlShare;
import org.harrow.api.spi.News;
import org.harrow.cluster.broker.Topics;
import org.harrow.cluster.wire.Decoder;
import org.harrow.cluster.wire.Encoder;
import org.harrow.cluster.wire.Forced;
import org.harrow.cluster.wire.NewsFormat;

/** Encoded news that Kafka has not acknowledged, on disk and in order. It is committed with the visits that made it. */
final class Outbox {
    private static final int PARCEL_BYTES = 2_000_000;

    /** The partition number of news for every worker. */
    static final int EVERYONE = -1;

    /** The oldest news by partition, and the serial after it. */
    record Parcel(Map<Integer, List<byte[]>> pieces, long end, boolean full) {}

    private final Store store;
    private final CrawlShare share;
    private final int partitions;
    private volatile long first = -1;
    private final AtomicLong next = new AtomicLong();

    Outbox(Store store, CrawlShare share, int partitions) {
        this.store = store;
        this.share = share;
        this.partitions = partitions;
        store.scan("", (key, _) -> {
            long serial = HexFormat.fromHexDigitsToLong(key);
            first = first < 0 ? serial : first;
            next.set(serial + 1);
            return true;
        });
        first = Math.max(first, 0);
    }

    /** From any thread, in an atomic section. */
    void add(List<News> news) {
        if (news.isEmpty()) {
            return;
        }
        Encoder row = new Encoder();
        for (News piece : news) {
            int partition =
                    piece instanceof News.OfHost ofHost ? Topics.partitionOf(ofHost.url(), partitions) : EVERYONE;
            row.number(partition - EVERYONE).block(NewsFormat.encode(Forced.identified(piece)));
        }
        synchronized (this) {
            store.put(key(next.get()), row.toBytes());
            next.incrementAndGet();
        }
    }

    /** The serial that the next news will get. */
    long mark() {
        return next.get();
    }

    boolean isSentUpTo(long mark) {
        return first >= mark;
    }

    boolean isEmpty() {
        return isSentUpTo(mark());
    }

    /** For the sending thread. */
    Parcel peek(long mark) {
        Map<Integer, List<byte[]>> pieces = new HashMap<>();
        AtomicLong serial = new AtomicLong(first);
        share.atomically(() -> {
            for (int size = 0; serial.get() < mark && size < PARCEL_BYTES; ) {
                byte[] row = store.get(key(serial.getAndIncrement())).orElseThrow();
                size += row.length;
                for (Decoder in = new Decoder(row); in.hasMore(); ) {
                    pieces.computeIfAbsent(in.integer() + EVERYONE, _ -> new ArrayList<>())
                            .add(in.block());
                }
            }
        });
        return new Parcel(pieces, serial.get(), serial.get() < mark);
    }

    /** For the sending thread. */
    void remove(Parcel sent) {
        share.atomically(() -> {
            for (long serial = first; serial < sent.end(); serial++) {
                store.remove(key(serial));
            }
        });
        first = sent.end();
    }

    private static String key(long serial) {
        return HexFormat.of().toHexDigits(serial);
    }
}
