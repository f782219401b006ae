package org.harrow.engine.frontier;

import java.util.Optional;
import org.harrow.api.plugin.Outcome;

/** The right to visit one URI. Its host gets no other request until the ticket goes back through {@link TicketReturns}. */
public final class Ticket {
    final HostQueue queue;
    final QueueEntries.Entry entry;
    boolean holdsPageSlot;
    boolean holdsSeedSlot;
    int attempts = 1;
    private final int worker;
    private final Optional<Outcome.Missed> foregone;

    Ticket(HostQueue queue, QueueEntries.Entry entry, int worker, Optional<Outcome.Missed> foregone) {
        this.queue = queue;
        this.entry = entry;
        this.worker = worker;
        this.foregone = foregone;
    }

    public String queueKey() {
        return queue.key;
    }

    public QueuedUri uri() {
        return entry.uri();
    }

    /** The lowest number that no other ticket in flight has. */
    public int worker() {
        return worker;
    }

    /** How the URI fails without being tried, if that is decided already. */
    public Optional<Outcome.Missed> foregone() {
        return foregone;
    }

    /** How often the URI has been tried, this time included. */
    public long attempts() {
        return attempts
                + uri().candidate().attributes().get(QueuedUri.EARLIER_ATTEMPTS).orElse(0L);
    }

    /** Prerequisites have no entry on disk. */
    boolean isPrerequisite() {
        return entry.position() == Turn.NONE;
    }
}
