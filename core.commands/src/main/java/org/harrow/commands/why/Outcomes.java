package org.harrow.commands.why;

import org.harrow.api.plugin.Notes;
import org.harrow.api.plugin.Status;

/** What a logged status means for the archive, in plain words. */
final class Outcomes {
    private Outcomes() {}

    static boolean isCapture(LogLine entry) {
        return entry.status() > 0 && entry.status() < 400 && isStored(entry);
    }

    static String describe(LogLine entry) {
        String reason = entry.get("reason");
        return headline(entry) + (reason.isEmpty() ? "." : ": " + reason);
    }

    private static String headline(LogLine entry) {
        int status = entry.status();
        if (status <= 0) {
            return "Not captured, because " + cause(status);
        } else if (status >= 400) {
            return "Not captured, because the server answered " + status
                    + (isStored(entry) ? " (that answer is in the archive)" : "");
        } else if (!isStored(entry)) {
            return "Fetched, but not written to a WARC";
        } else if (!entry.get(Notes.DUPLICATE).isEmpty()) {
            return "Captured as a revisit record, since its content was stored before";
        }
        return status >= 300 && status != 304 ? "Captured, as a redirect to another URL" : "Captured";
    }

    private static boolean isStored(LogLine entry) {
        return !entry.get(Notes.WARC_FILENAME).isEmpty();
    }

    private static String cause(int status) {
        return switch (status) {
            case Status.UNRESOLVABLE, Status.DNS_PREREQUISITE_FAILED -> "its host's name could not be looked up";
            case Status.CONNECT_FAILED -> "no connection could be made";
            case Status.CONNECTION_LOST -> "the connection broke";
            case Status.TIMEOUT -> "the server took too long";
            case Status.RUNTIME_EXCEPTION -> "a processor failed on it";
            case Status.UNFETCHABLE -> "Harrow cannot fetch such a URL";
            case Status.ROBOTS_PREREQUISITE_FAILED -> "its site's robots.txt could not be fetched";
            case Status.OTHER_PREREQUISITE_FAILED, Status.PREREQUISITE_UNSCHEDULABLE ->
                "something that had to come first, such as a login, failed";
            case Status.TRAP -> "it looks like part of a crawler trap";
            case Status.OUT_OF_SCOPE -> "it is outside the scope";
            case Status.BLOCKED_BY_USER -> "the job's settings block it";
            case Status.BLOCKED_BY_PROCESSOR -> "a processor held it back";
            case Status.OVER_QUOTA -> "a budget was spent";
            case Status.DELETED_BY_USER -> "the operator took it out of the queue";
            case Status.ROBOTS_EXCLUDED -> "robots.txt forbids it";
            default -> "it ended with status " + status;
        };
    }
}
