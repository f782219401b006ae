package org.harrow.engine.frontier;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.Seed;
import org.harrow.api.url.WebUrl;
import org.harrow.engine.state.Packer;
import org.harrow.engine.state.Unpacker;

/**
 * A candidate as the frontier keeps it.
 *
 * @param seedId its seed's number in the {@link SeedTable}
 * @param seenKey its canonical form
 */
public record QueuedUri(Candidate candidate, long seedId, String seenKey) {
    /** The URI was scheduled by the operator, and the rules have no say. */
    public static final Attribute<Boolean> UNSCOPED = Attribute.flag("unscoped", Attribute.Inheritance.NONE);
    /** How often the URI was tried before it went to the back of its queue. */
    static final Attribute<Long> EARLIER_ATTEMPTS = Attribute.number("tried", Attribute.Inheritance.NONE);

    private static final List<Attribute.Inheritance> INHERITANCES =
            List.of(Attribute.Inheritance.NONE, Attribute.Inheritance.REDIRECTS, Attribute.Inheritance.DESCENDANTS);

    /** What can be told of a stored URI without parsing its URLs, which is most of the cost of reading it. */
    public record Outline(long seedId, String href) {
        static Outline unpack(byte[] record, SeedTable seeds) {
            Unpacker in = new Unpacker(record);
            long seedId = in.number();
            String seed = seeds.seed(seedId).url().href();
            String via = in.textLike(seed);
            return new Outline(seedId, in.textLike(via.isEmpty() ? seed : via));
        }
    }

    /** For a URI that never meets the seen set. */
    public static QueuedUri unkeyed(Candidate candidate, long seedId) {
        return new QueuedUri(candidate, seedId, candidate.url().toString());
    }

    public WebUrl url() {
        return candidate.url();
    }

    QueuedUri with(Candidate revised) {
        return new QueuedUri(revised, seedId, seenKey);
    }

    boolean isForced() {
        return candidate.attributes().isSet(Attribute.FORCE_FETCH);
    }

    /** Each URL is written as its difference from the one before: seed, via, URL, key. */
    byte[] pack() {
        String via = candidate.via().map(WebUrl::toString).orElse("");
        String seed = candidate.seed().url().href();
        Packer out = new Packer()
                .number(seedId)
                .textLike(seed, via)
                .textLike(via.isEmpty() ? seed : via, url().href())
                .textLike(url().href(), seenKey)
                .number(candidate.hops().dropped())
                .text(candidate.hops().letters())
                .number(candidate.priority())
                .number(candidate.attributes().entries().size());
        for (Attributes.Entry entry : candidate.attributes().entries()) {
            out.text(entry.name())
                    .number(INHERITANCES.indexOf(entry.inheritance()))
                    .text(entry.text());
        }
        return out.toBytes();
    }

    static QueuedUri unpack(byte[] record, SeedTable seeds) {
        Unpacker in = new Unpacker(record);
        long seedId = in.number();
        Seed seed = seeds.seed(seedId);
        String via = in.textLike(seed.url().href());
        String url = in.textLike(via.isEmpty() ? seed.url().href() : via);
        String seenKey = in.textLike(url);
        HopPath hops = new HopPath(in.integer(), in.text());
        int priority = in.integer();
        List<Attributes.Entry> entries = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            entries.add(new Attributes.Entry(in.text(), INHERITANCES.get(in.integer()), in.text()));
        }
        Optional<WebUrl> from = via.isEmpty() ? Optional.empty() : Optional.of(WebUrl.parse(via));
        return new QueuedUri(
                new Candidate(WebUrl.parse(url), from, hops, seed, priority, new Attributes(entries)), seedId, seenKey);
    }
}
