package org.harrow.api.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.harrow.api.bulk.HeapShare;
import org.harrow.api.settings.Settings;
import org.harrow.api.url.InvalidUrlException;
import org.harrow.api.url.WebUrl;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * One URI on its way through the candidate chain, or through the fetch and disposition chains. It belongs to the thread
 * that was handed it, until the call returns: do not keep it.
 */
public final class Visit implements AutoCloseable {
    /** A link that could not be parsed, for uri-errors.log. */
    public record BadLink(String reference, String problem) {}

    /** A link that a processor chose not to follow; {@code status} is one of {@link Status}. */
    public record DroppedLink(Outlink link, int status, String reason) {}

    /** A lasting consequence of a visit; see {@link #onDone}. */
    @FunctionalInterface
    @ConsumerType
    public interface Effect {
        void apply(Visit done) throws IOException;
    }

    private static final int MAX_BAD_LINKS = 1000;
    private static final int MAX_BAD_LINK_LENGTH = 500;
    private static final long LINK_BLOCK_BYTES = HeapShare.MAX_BYTES / 16;

    private final Settings settings;
    private final VisitResources resources;
    private Candidate candidate;
    private Outcome outcome = Outcome.PENDING;
    private Duration hostDelay = Duration.ZERO;
    private final SpillingList<Outlink> outlinks;
    private final SpillingList<DroppedLink> droppedLinks;
    private final List<BadLink> badLinks = new ArrayList<>();
    private final List<String> annotations = new ArrayList<>();
    private final Map<String, String> notes = new LinkedHashMap<>();
    private final List<Effect> effects = new ArrayList<>();

    /** For the engine and for tests; large bodies spill into {@code scratchDirectory}. */
    public Visit(Candidate candidate, Settings settings, Path scratchDirectory) {
        this(candidate, settings, new VisitResources(scratchDirectory));
    }

    private Visit(Candidate candidate, Settings settings, VisitResources resources) {
        this.candidate = candidate;
        this.settings = settings;
        this.resources = resources;
        this.outlinks = new SpillingList<>(LinkPacking.FOUND, resources, LINK_BLOCK_BYTES);
        this.droppedLinks = new SpillingList<>(LinkPacking.DROPPED, resources, LINK_BLOCK_BYTES);
    }

    public Candidate candidate() {
        return candidate;
    }

    public WebUrl url() {
        return candidate.url();
    }

    /** The job's settings, with this URI's sheets and its seed's options applied. */
    public Settings settings() {
        return settings;
    }

    public Outcome outcome() {
        return outcome;
    }

    public Optional<Capture> capture() {
        return outcome instanceof Outcome.Fetched(Capture capture) ? Optional.of(capture) : Optional.empty();
    }

    /** The status for crawl.log: HTTP's, or one of {@link Status}. */
    public int status() {
        return switch (outcome) {
            case Outcome.Fetched fetched -> fetched.capture().status();
            case Outcome.Missed missed -> missed.status();
            case Outcome.Pending _, Outcome.Deferred _ -> Status.UNTRIED;
        };
    }

    /** Adds a link as it was written in the response, resolved against this URL. */
    public void addLink(String reference, Hop hop, String context) {
        addLink(url(), reference, UTF_8, hop, context);
    }

    /** Adds a link as it was written in a document with its own base URL and encoding. A bad one is only logged. */
    public void addLink(WebUrl base, String reference, Charset encoding, Hop hop, String context) {
        try {
            WebUrl target = base.resolve(reference, encoding);
            outlinks.add(new Outlink(target, hop, context, isPathRelative(reference), Attributes.NONE));
        } catch (InvalidUrlException e) {
            if (badLinks.size() < MAX_BAD_LINKS) {
                String start = reference.substring(0, Math.min(reference.length(), MAX_BAD_LINK_LENGTH));
                badLinks.add(new BadLink(start, String.valueOf(e.getMessage())));
            }
        }
    }

    /**
     * The links found so far. The list may be changed; to remove links, use {@link #dropLinks}. A very long list is
     * mostly on disk, so go through it in order, and do not copy or sort it.
     */
    public List<Outlink> outlinks() {
        return outlinks;
    }

    /** Keeps the matching links from being followed, with the reason that {@code harrow why} gives for them. */
    public void dropLinks(Predicate<Outlink> unwanted, int status, String reason) {
        outlinks.removeIf(link -> unwanted.test(link) && droppedLinks.add(new DroppedLink(link, status, reason)));
    }

    public List<DroppedLink> droppedLinks() {
        return Collections.unmodifiableList(droppedLinks);
    }

    public List<BadLink> badLinks() {
        return Collections.unmodifiableList(badLinks);
    }

    /** Adds a word to the last column of crawl.log. */
    public void annotate(String annotation) {
        if (!annotations.contains(annotation)) {
            annotations.add(annotation);
        }
    }

    public List<String> annotations() {
        return Collections.unmodifiableList(annotations);
    }

    /** Leaves a named fact for later processors and for this URI's line in crawl.jsonl; see {@link Notes}. */
    public void note(String name, String value) {
        notes.put(name, value);
    }

    public Map<String, String> notes() {
        return Collections.unmodifiableMap(notes);
    }

    /** In the candidate chain: replaces what will be queued, say with another priority or attribute. */
    public void revise(Candidate revised) {
        candidate = revised;
    }

    public void fetched(Capture capture) {
        outcome = new Outcome.Fetched(capture);
    }

    /** Skips or fails the URI for good, with one of {@link Status} and a reason for the operator. Ends the chain. */
    public Verdict miss(int status, String reason) {
        outcome = new Outcome.Missed(status, reason, false);
        return Verdict.FINISH;
    }

    /** Fails this attempt by a fault of the network or the host, which the engine will try again. Ends the chain. */
    public Verdict missForNow(int status, String reason) {
        outcome = new Outcome.Missed(status, reason, true);
        return Verdict.FINISH;
    }

    /**
     * Defers this URI until another has been fetched, seen or not, ahead of it in its queue. Ends the chain. A processor
     * of {@link Stage#REVIEW} must keep what became of the prerequisite, so that the next attempt can go on or fail.
     */
    public Verdict require(Outlink prerequisite) {
        outcome = new Outcome.Deferred(candidate.follow(prerequisite));
        return Verdict.FINISH;
    }

    /** Lengthens the gap that follows this request to its host, as Crawl-delay asks. */
    public void delayHost(Duration atLeast) {
        hostDelay = atLeast.compareTo(hostDelay) > 0 ? atLeast : hostDelay;
    }

    public Duration hostDelay() {
        return hostDelay;
    }

    /**
     * Puts off a write to a {@link Store} or a committed file until the URI is done. Effects run in order, and are
     * committed together with the URI or not at all. Do the slow work beforehand: a commit waits for them. If one throws
     * IOException, the job goes back to its last commit and holds.
     */
    public void onDone(Effect effect) {
        effects.add(effect);
    }

    public List<Effect> effects() {
        return Collections.unmodifiableList(effects);
    }

    /** A place for bytes of any size, freed when the visit ends. */
    public Spool spool() {
        return resources.spool();
    }

    /** A value made at most once per visit, for whoever asks. If it is AutoCloseable, the visit's end closes it. */
    public <T> T memo(Class<T> type, Supplier<T> maker) {
        return resources.memo(type, maker);
    }

    /** How a fetcher lets itself be cut short: {@code abort} runs on another thread. Threads are never interrupted. */
    public void onCancel(Runnable abort) {
        resources.onCancel(abort);
    }

    /** For the engine, from any thread: cuts a fetch short. The URI goes back to its queue. */
    public void cancel() {
        resources.cancel();
    }

    public boolean isCancelled() {
        return resources.isCancelled();
    }

    /** For the engine: a copy that a step may change, to be dropped if the step fails. Bodies and memos are shared. */
    public Visit fork(Settings forkSettings) {
        Visit fork = new Visit(candidate, forkSettings, resources);
        fork.outcome = outcome;
        fork.hostDelay = hostDelay;
        fork.outlinks.copyFrom(outlinks);
        fork.droppedLinks.copyFrom(droppedLinks);
        fork.badLinks.addAll(badLinks);
        fork.annotations.addAll(annotations);
        fork.notes.putAll(notes);
        fork.effects.addAll(effects);
        return fork;
    }

    /** For whoever made the visit: frees its spools and memos. */
    @Override
    public void close() {
        resources.close();
    }

    private static boolean isPathRelative(String reference) {
        for (int i = 0; i < reference.length(); i++) {
            char c = reference.charAt(i);
            if (c == ':' || c == '/' || c == '\\' || c == '?' || c == '#') {
                return c != ':' && !reference.substring(0, i).isBlank();
            }
        }
        return !reference.isBlank();
    }
}
