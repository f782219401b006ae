package org.harrow.console.pages;

import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.harrow.api.plugin.Status;
import org.harrow.console.data.Data;

/** A fetch status in words and as a colour, for people who do not know Heritrix's numbers. */
final class StatusWords {
    private StatusWords() {}

    /** Adds {@code meaning} and {@code tone} to a row that has a status under the key. */
    static void add(Map<String, Object> row, String key) {
        int status = (int) Data.number(row, key);
        row.put("meaning", meaning(status));
        row.put(
                "tone",
                status >= 500 || (status < 0 && !Status.isDisregard(status))
                        ? "bad"
                        : status >= 400 ? "warn" : status / 100 == 2 ? "good" : "idle");
    }

    private static String meaning(int status) {
        return switch (status) {
            case Status.DNS_SUCCESS -> "Name looked up";
            case Status.UNTRIED -> "Not tried yet";
            case Status.UNRESOLVABLE, Status.DNS_PREREQUISITE_FAILED -> "Unknown host";
            case Status.CONNECT_FAILED -> "No connection";
            case Status.CONNECTION_LOST -> "Connection lost";
            case Status.TIMEOUT -> "Timed out";
            case Status.ROBOTS_PREREQUISITE_FAILED -> "No robots.txt";
            case Status.ROBOTS_EXCLUDED -> "Kept out by robots.txt";
            case Status.TRAP -> "Trap";
            case Status.OUT_OF_SCOPE -> "Out of scope";
            case Status.OVER_QUOTA -> "Over budget";
            default ->
                status >= 100 ? HttpStatus.getMessage(status) : Status.isDisregard(status) ? "Left out" : "Failed";
        };
    }
}
