package org.harrow.itest;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What {@code harrow status --json} says of a job, running or not. */
public record StatusAnswer(String json) {
    public static StatusAnswer of(HarrowProcess.Builder harrow, String job) throws IOException {
        return new StatusAnswer(
                harrow.run("status", "--out", job, "--json").expectExit(0).out());
    }

    public long number(String name) {
        Matcher field = Pattern.compile('"' + name + "\"\\s*:\\s*(\\d+)").matcher(json);
        if (!field.find()) {
            throw new AssertionError("The status has no number " + name + ": " + json);
        }
        return Long.parseLong(field.group(1));
    }
}
