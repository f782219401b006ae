package org.harrow.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.plugin.Attribute;
import org.harrow.api.plugin.Hop;
import org.harrow.api.plugin.Outlink;
import org.harrow.api.plugin.Visit;
import org.harrow.api.settings.Setting;
import org.harrow.api.settings.SettingType;
import org.harrow.api.url.WebUrl;
import org.jspecify.annotations.Nullable;

/**
 * Adds what one extractor finds to a visit: each link once per hop type, nothing that leads back to the same response,
 * and no more than the settings allow. It belongs to the visit's thread.
 */
public final class Links implements AutoCloseable {
    /** The start of the annotation on a URI whose links were not all found; the cause follows. */
    public static final String INCOMPLETE = "linksTrunc:";

    static final Setting<Long> MAX_LINKS = Setting.of(
            "extract.max-links",
            SettingType.COUNT,
            "5000000",
            "The most links taken from one response. A response with more is annotated linksTrunc:max-links.");
    static final Setting<Boolean> GUESS = Setting.of(
            "extract.guesses",
            SettingType.BOOLEAN,
            "true",
            "Whether strings in scripts and JSON that look like a URL, or a path to a file of a known type, are tried.");

    private static final int HEAP_PER_LINK = 150;

    /** Links past this are not remembered, so a repeat of one is listed again. The frontier still queues it once. */
    private static final long MAX_REMEMBERED_BYTES = HeapShare.MAX_BYTES / 4;

    private final Visit visit;
    private final List<Outlink> outlinks;
    private final HeapShare.Claim heap;
    private final long maxLinks;
    private final boolean guessing;
    private final Map<Hop, Set<WebUrl>> listed = new EnumMap<>(Hop.class);
    private final List<Outlink> guesses = new ArrayList<>();
    private long rememberedBytes;
    private boolean full;

    /** Where a reference stands: the URL that it is relative to, and the encoding of its query. */
    public record Base(WebUrl url, Charset encoding) {
        public Base(WebUrl url) {
            this(url, UTF_8);
        }

        /** The base that {@code <base href>} or {@code xml:base} makes of this one; a bad value changes nothing. */
        public Base movedTo(String reference) {
            try {
                WebUrl moved = url.resolve(reference, encoding);
                return moved.isHttp() ? new Base(moved, encoding) : this;
            } catch (IllegalArgumentException _) {
                return this;
            }
        }
    }

    public Links(Visit visit) {
        this.visit = visit;
        outlinks = visit.outlinks();
        heap = HeapShare.of(visit).claim();
        maxLinks = visit.settings().get(MAX_LINKS);
        guessing = visit.settings().get(GUESS);
        outlinks.forEach(this::isNew);
    }

    public Visit visit() {
        return visit;
    }

    /** Adds a reference as it was written. Pass a guess only if {@link Guesses#isPlausible} holds. */
    public void add(Base base, String reference, Hop hop, String context) {
        add(base, reference, hop, context, UnaryOperator.identity());
    }

    /** Adds a reference to a file that is to be read as a sitemap. */
    public void addSitemap(Base base, String reference, String context) {
        add(base, reference, Hop.SITEMAP, context, link -> link.with(Attribute.SITEMAP, true));
    }

    /** Adds the target of a redirect or a refresh. */
    public void addRedirect(Base base, String reference, String context) {
        add(base, reference, Hop.REDIRECT, context, link -> RedirectTrail.extend(visit, link));
    }

    /** Whether further links would be refused, so that an extractor may stop reading. */
    public boolean isFull() {
        return full;
    }

    /** Marks the URI as one whose links were not all found. */
    public void markIncomplete(String cause) {
        visit.annotate(INCOMPLETE + cause);
    }

    /** Lists the guesses, except those that turned out to be named outright. */
    @Override
    public void close() {
        listed.remove(Hop.GUESS);
        for (Outlink guess : guesses) {
            if (listed.values().stream().noneMatch(urls -> urls.contains(guess.url()))) {
                outlinks.add(guess);
            }
        }
        heap.keep();
    }

    private void add(Base base, String reference, Hop hop, String context, UnaryOperator<Outlink> marker) {
        if (full || (hop == Hop.GUESS && !guessing) || !namesResource(reference, hop)) {
            return;
        }
        Outlink resolved = resolve(base, reference, hop, context);
        if (resolved == null) {
            return;
        }
        Outlink link = marker.apply(resolved);
        boolean leadsBack = link.url().equals(visit.url()) && !(hop == Hop.REDIRECT && visit.status() / 100 == 3);
        if (leadsBack || !isNew(link)) {
            return;
        }
        if (outlinks.size() + guesses.size() >= maxLinks) {
            stop("max-links");
        } else if (rememberedBytes > MAX_REMEMBERED_BYTES) {
            // The visit keeps so long a list on disk.
            outlinks.add(link);
        } else if (!heap.add(weight(link))) {
            stop("heap");
        } else {
            (hop == Hop.GUESS ? guesses : outlinks).add(link);
        }
    }

    /** Lets the visit resolve the reference, since it keeps the bad ones for the log. */
    private @Nullable Outlink resolve(Base base, String reference, Hop hop, String context) {
        int before = outlinks.size();
        visit.addLink(base.url(), reference, base.encoding(), hop, context);
        return outlinks.size() > before ? outlinks.removeLast() : null;
    }

    private boolean isNew(Outlink link) {
        Set<WebUrl> urls = listed.computeIfAbsent(link.hop(), _ -> new HashSet<>());
        if (rememberedBytes > MAX_REMEMBERED_BYTES) {
            return !urls.contains(link.url());
        }
        boolean isNew = urls.add(link.url());
        rememberedBytes += isNew ? weight(link) : 0;
        return isNew;
    }

    private static int weight(Outlink link) {
        return HEAP_PER_LINK + link.url().toString().length();
    }

    private void stop(String cause) {
        full = true;
        markIncomplete(cause);
    }

    /** An embed that is empty or only a fragment loads nothing, whatever the base, and neither do these schemes. */
    private static boolean namesResource(String reference, Hop hop) {
        String text = reference.trim();
        if (text.isEmpty() || text.charAt(0) == '#') {
            return hop == Hop.LINK || hop == Hop.REDIRECT;
        }
        return !(hasScheme(text, "data:")
                || hasScheme(text, "javascript:")
                || hasScheme(text, "about:")
                || hasScheme(text, "blob:"));
    }

    /** Whether a trimmed reference starts with a lowercase scheme and colon. URLs ignore tabs and newlines. */
    public static boolean hasScheme(String reference, String scheme) {
        int matched = 0;
        for (int i = 0; i < reference.length() && matched < scheme.length(); i++) {
            char c = reference.charAt(i);
            if (c != '\t' && c != '\n' && c != '\r' && Character.toLowerCase(c) != scheme.charAt(matched++)) {
                return false;
            }
        }
        return matched == scheme.length();
    }
}
