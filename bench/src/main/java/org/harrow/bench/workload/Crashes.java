package org.harrow.bench.workload;

import java.io.IOException;
import java.time.Duration;
import org.harrow.bench.measure.Report;
import org.harrow.itest.crash.CrashTrial;

/** A hundred kills. Each further run takes the next seed. */
final class Crashes implements Workload {
    private static final int KILLS = 100;

    /** About two seconds: one between commits, and the commit's own time. */
    private static final Duration LONGEST_REPEAT = Duration.ofMillis(2_500);

    @Override
    public void run(Trial trial, Report report) throws IOException {
        for (long seed = trial.seed(); seed < trial.seed() + trial.runs(); seed++) {
            try (CrashTrial crashes = new CrashTrial(trial.fresh("crawls"), trial.scaled(KILLS), seed)) {
                CrashTrial.Outcome outcome = crashes.run();
                String row = "Seed " + seed;
                report.add(
                        row,
                        "Kills",
                        outcome.scores().values().stream()
                                .mapToInt(CrashTrial.Score::aimed)
                                .sum());
                report.add(row, "Captures", outcome.captures());
                report.add(row, "WARCs", outcome.warcs());
                report.add(row, "Longest repeat s", outcome.longestRepeat().toMillis() / 1e3);
                outcome.scores()
                        .forEach((moment, score) -> report.note(
                                row + ", " + moment + ": " + score.hit() + " of " + score.aimed() + " kills hit"));
                report.check(
                        outcome.longestRepeat().compareTo(LONGEST_REPEAT) <= 0,
                        row + ": a kill cost " + outcome.longestRepeat());
            } catch (IOException | AssertionError e) {
                throw new IOException("Seed " + seed + ": " + e, e);
            }
        }
    }
}
