package org.harrow.write.warc;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.harrow.api.plugin.JobContext;
import org.harrow.api.plugin.Store;
import org.harrow.api.settings.Settings;
import org.harrow.write.index.IndexEntry;

/** Gives out WARC names that the launch has never used. Any thread may call it. */
final class WarcNames {
    private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9._~+-]|^[.-]");
    private static final Pattern VARIABLE =
            Pattern.compile("\\$\\{(prefix|job|timestamp14|timestamp17|serialno|hostname|pid)}");
    private static final DateTimeFormatter TIMESTAMP17 =
            DateTimeFormatter.ofPattern("uuuuMMddHHmmssSSS").withZone(ZoneOffset.UTC);
    private static final int MAX_PART = 60;
    private static final String NEXT_SERIAL = "next";

    private final JobContext job;
    private final Path directory;
    private final Store serials;

    WarcNames(JobContext job, Path directory) {
        this.job = job;
        this.directory = directory;
        serials = job.store("warc-serial-1");
    }

    /** Checks a piece of a name. */
    static String part(String text) {
        if (text.isEmpty() || text.length() > MAX_PART || UNSAFE.matcher(text).find()) {
            throw new IllegalArgumentException("'" + text + "' cannot be part of a file name: use up to " + MAX_PART
                    + " letters, digits and . _ ~ + -, and start with neither . nor -");
        }
        return text;
    }

    /** Checks a template. */
    static String template(String text) {
        String rest = VARIABLE.matcher(text).replaceAll("x");
        if (rest.contains("${")) {
            throw new IllegalArgumentException("'" + text + "' has an unknown variable; there are ${prefix}, ${job},"
                    + " ${timestamp14}, ${timestamp17}, ${serialno}, ${hostname} and ${pid}");
        }
        if (!text.contains("${serialno}")) {
            throw new IllegalArgumentException("'" + text + "' lacks ${serialno}, which keeps the names apart");
        }
        part(rest);
        return text;
    }

    synchronized String next() throws IOException {
        long serial = serials.get(NEXT_SERIAL)
                .map(bytes -> ByteBuffer.wrap(bytes).getLong())
                .orElse(0L);
        String name;
        do {
            name = name(serial++);
        } while (Files.exists(directory.resolve(name)) || Files.exists(directory.resolve(name + ".open")));
        serials.put(NEXT_SERIAL, ByteBuffer.allocate(Long.BYTES).putLong(serial).array());
        return name;
    }

    private String name(long serial) throws IOException {
        Settings settings = job.settings();
        Instant now = Instant.now();
        StringBuilder name = new StringBuilder();
        Matcher variable = VARIABLE.matcher(settings.get(WarcSettings.TEMPLATE));
        while (variable.find()) {
            String value = switch (variable.group(1)) {
                case "prefix" -> settings.get(WarcSettings.PREFIX);
                case "job" -> job.jobName();
                case "timestamp14" -> IndexEntry.TIMESTAMP.format(now);
                case "timestamp17" -> TIMESTAMP17.format(now);
                case "hostname" -> InetAddress.getLocalHost().getHostName();
                case "pid" -> Long.toString(ProcessHandle.current().pid());
                default -> String.format(Locale.ROOT, "%05d", serial);
            };
            variable.appendReplacement(name, UNSAFE.matcher(value).replaceAll("_"));
        }
        variable.appendTail(name);
        job.archive().worker().ifPresent(worker -> name.append('-').append(worker));
        settings.get(WarcSettings.LABEL).ifPresent(label -> name.append('-').append(label));
        return name + ".warc.gz";
    }
}
