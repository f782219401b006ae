package org.harrow.cluster.wire;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Attributes;
import org.harrow.api.plugin.Candidate;
import org.harrow.api.plugin.HopPath;
import org.harrow.api.plugin.ScopeDirective;
import org.harrow.api.plugin.Seed;
import org.harrow.api.spi.News;
import org.harrow.api.url.WebUrl;

/** The encoding of one piece of news. Each stands alone; the producer's compression takes out what they repeat. */
public final class NewsFormat {
    private static final int FOUND = 1;
    private static final int DONE = 2;
    private static final int SEEN = 3;
    private static final int REST = 4;
    private static final int SEED_ADDED = 5;
    private static final int SEED_REDIRECTED = 6;
    private static final int DIRECTED = 7;

    private static final List<Attribute.Inheritance> INHERITANCES =
            List.of(Attribute.Inheritance.NONE, Attribute.Inheritance.REDIRECTS, Attribute.Inheritance.DESCENDANTS);

    private NewsFormat() {}

    public static byte[] encode(News news) {
        Encoder out = new Encoder();
        Encoder written = switch (news) {
            case News.Found(Candidate found) -> write(out.number(FOUND), found);
            case News.Done(Candidate done, boolean captured, boolean page, Duration gap) ->
                write(out.number(DONE), done).flag(captured).flag(page).number(gap.toMillis());
            case News.Seen(WebUrl url) -> out.number(SEEN).text(url.href());
            case News.Rest(WebUrl url, Duration gap) ->
                out.number(REST).text(url.href()).number(gap.toMillis());
            case News.SeedAdded(Seed seed) -> write(out.number(SEED_ADDED), seed);
            case News.SeedRedirected(Seed seed, WebUrl target) ->
                write(out.number(SEED_REDIRECTED), seed).text(target.href());
            case News.Directed(ScopeDirective directive) ->
                out.number(DIRECTED).flag(directive.accept()).text(directive.surtPrefix());
        };
        return written.toBytes();
    }

    static News decode(byte[] piece) {
        Decoder in = new Decoder(piece);
        return switch (in.integer()) {
            case FOUND -> new News.Found(candidate(in));
            case DONE -> new News.Done(candidate(in), in.flag(), in.flag(), Duration.ofMillis(in.number()));
            case SEEN -> new News.Seen(url(in));
            case REST -> new News.Rest(url(in), Duration.ofMillis(in.number()));
            case SEED_ADDED -> new News.SeedAdded(seed(in));
            case SEED_REDIRECTED -> new News.SeedRedirected(seed(in), url(in));
            case DIRECTED -> new News.Directed(new ScopeDirective(in.flag(), in.text()));
            default -> throw new IllegalArgumentException("unknown news");
        };
    }

    private static Encoder write(Encoder out, Candidate candidate) {
        List<Attributes.Entry> attributes = candidate.attributes().entries();
        out.text(candidate.url().href()).text(candidate.via().map(WebUrl::href).orElse(""));
        out.number(candidate.hops().dropped()).text(candidate.hops().letters());
        write(out, candidate.seed()).number(candidate.priority()).number(attributes.size());
        attributes.forEach(entry -> out.text(entry.name())
                .number(INHERITANCES.indexOf(entry.inheritance()))
                .text(entry.text()));
        return out;
    }

    private static Candidate candidate(Decoder in) {
        WebUrl url = url(in);
        Optional<WebUrl> via =
                Optional.of(in.text()).filter(text -> !text.isEmpty()).map(WebUrl::parse);
        HopPath hops = new HopPath(in.integer(), in.text());
        Seed seed = seed(in);
        int priority = in.integer();
        List<Attributes.Entry> attributes = new ArrayList<>();
        for (int left = in.integer(); left > 0; left--) {
            attributes.add(new Attributes.Entry(in.text(), INHERITANCES.get(in.integer()), in.text()));
        }
        return new Candidate(url, via, hops, seed, priority, new Attributes(attributes));
    }

    /** Whether a seed is forced matters only to the candidate that it makes, which has that as an attribute. */
    private static Encoder write(Encoder out, Seed seed) {
        return out.text(seed.url().href())
                .text(seed.source())
                .number(seed.priority())
                .text(seed.sheet())
                .map(seed.overrides())
                .map(seed.attributes());
    }

    private static Seed seed(Decoder in) {
        return new Seed(url(in), in.text(), in.integer(), false, in.text(), in.map(), in.map());
    }

    private static WebUrl url(Decoder in) {
        return WebUrl.parse(in.text());
    }
}
