package org.harrow.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.control.Printable;
import org.harrow.engine.report.PlainLog;
import org.harrow.engine.report.Timestamps;

/** job.log, from which a job's launch count and last launch are read. Any thread may use it. */
final class JobLog {
    static final String LAUNCHED = "Job launched";

    /** What the log says of launches. */
    record History(int count, Optional<Instant> last) {}

    private static final Pattern LAUNCH_LINE = Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z) INFO " + LAUNCHED);

    private final PlainLog log;
    private History launches = new History(0, Optional.empty());
    private long readLength;

    JobLog(JobFolder folder) {
        this.log = new PlainLog(folder.path().resolve("job.log"));
    }

    void info(String message) {
        write("INFO", message);
    }

    void write(String level, String message) {
        log.append(Timestamps.MILLIS.format(Instant.now()) + " " + level + " " + Printable.line(message));
    }

    /** Reads only what has been added since the last call, by this process or another. */
    synchronized History launches() {
        long length = log.file().toFile().length();
        if (length > readLength) {
            try (InputStream in = new FileInputStream(log.file().toFile())) {
                in.skipNBytes(readLength);
                BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
                for (String line; readLength < length && (line = lines.readLine()) != null; ) {
                    readLength += line.getBytes(UTF_8).length + 1;
                    Matcher launch = LAUNCH_LINE.matcher(line);
                    if (launch.matches()) {
                        launches = new History(launches.count + 1, Optional.of(Instant.parse(launch.group(1))));
                    }
                }
            } catch (IOException | DateTimeParseException _) {
                // The counts stay as far as the log could be read.
            }
        }
        return launches;
    }
}
