package org.harrow.write.verify;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.harrow.api.control.Result;
import org.harrow.write.io.Json;

/** What a verification has checked and found. One thread may use it. */
final class Findings {
    private static final int MAX_LISTED = 1000;

    private final List<List<Object>> listed = new ArrayList<>();
    private long faults;
    private long warcs;
    private long records;
    private long digests;

    /** Work that stops at input which it cannot read. */
    @FunctionalInterface
    interface Check {
        void run() throws IOException;
    }

    void fault(String place, String fault) {
        if (++faults <= MAX_LISTED) {
            listed.add(List.of(place, fault));
        }
    }

    /** Runs a check, and makes its failure a fault. Returns whether it ran to its end. */
    boolean attempt(Object place, Check check) {
        try {
            check.run();
            return true;
        } catch (IOException | IllegalArgumentException e) {
            fault(place.toString(), e instanceof NoSuchFileException ? "is missing" : "cannot be read: " + reason(e));
            return false;
        }
    }

    static String reason(Exception e) {
        return Objects.requireNonNullElse(
                e.getMessage(), e instanceof EOFException ? "it ends too early" : e.toString());
    }

    /** Takes over what another thread has found. */
    void add(Findings more) {
        more.listed.stream().limit(MAX_LISTED - listed.size()).forEach(listed::add);
        faults += more.faults;
        warcs += more.warcs;
        records += more.records;
        digests += more.digests;
    }

    long faults() {
        return faults;
    }

    void countWarc() {
        warcs++;
    }

    void countRecord() {
        records++;
    }

    void countDigest() {
        digests++;
    }

    Result result() {
        Result.Fields totals = new Result.Fields(
                Json.object("warcs", warcs, "records", records, "digests", digests, "faults", faults));
        if (faults == 0) {
            return Result.of(totals, new Result.Message("No faults found."));
        }
        String verdict = faults > MAX_LISTED
                ? "Verification failed; the first " + MAX_LISTED + " faults are listed."
                : "Verification failed.";
        return new Result(
                1,
                List.of(
                        new Result.Table("problems", List.of("place", "fault"), listed),
                        totals,
                        new Result.Message(verdict)));
    }
}
