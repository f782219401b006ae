package org.harrow.testkit.internal;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Feeds a parser mutations of a few samples, and fails on what it throws and on time that grows faster than the input.
 * Each target runs for {@code -Dfuzz.seconds}; {@code -Dfuzz.seed} chooses the inputs.
 */
public final class Fuzzer {
    /** The system property that turns fuzzing on. */
    public static final String SECONDS = "fuzz.seconds";

    private static final int LONG_INPUT = 200_000;
    private static final Duration TOO_SLOW = Duration.ofSeconds(1);
    private static final String MARKS = "<>/\\\"'`=&#?%+-*$@!:;,.|{}[]() \t\r\n\0\u007f\u0080\u00c3\u00ff09aex";
    private static final List<String> NUMBERS =
            List.of("0", "-1", "65536", "2147483648", "9223372036854775807", "99999999999999999999", "1e999", "d800");

    /** Parses one input, whose chars are all below 256 unless a sample has others. It catches what it expects. */
    @FunctionalInterface
    public interface Target {
        void parse(String input) throws IOException;
    }

    private final Random random = new Random(Long.getLong("fuzz.seed", 1));
    private final List<String> samples;

    public Fuzzer(String... samples) {
        this.samples = List.of(samples);
    }

    /** Prints how many inputs were run, and throws an AssertionError with one input for each kind of fault. */
    public void run(String name, Target target) {
        Map<String, String> faults = new TreeMap<>();
        long end =
                System.nanoTime() + Duration.ofSeconds(Long.getLong(SECONDS, 1)).toNanos();
        long started = processorNanos();
        int inputs = 0;
        while (System.nanoTime() < end) {
            String input = mutated();
            // A part that is repeated at length shows a scan that starts over.
            int from = random.nextInt(input.length() + 1);
            String unit = ++inputs % 200 == 0 ? slice(input, from, 12) : "";
            String repeats = unit.isEmpty() ? "" : unit.repeat(LONG_INPUT / unit.length());
            String fault = fault(target, input.substring(0, from) + repeats + input.substring(from));
            if (!fault.isEmpty()) {
                faults.putIfAbsent(
                        fault, escaped(input) + (unit.isEmpty() ? "" : " repeating " + escaped(unit) + " at " + from));
            }
        }
        System.out.println("Fuzzed " + name + ": " + inputs + " inputs in "
                + Duration.ofNanos(processorNanos() - started).toMillis() + " ms of processor time");
        if (!faults.isEmpty()) {
            throw new AssertionError(faults.entrySet().stream()
                    .map(fault -> "\n" + name + ": " + fault.getKey() + " on " + fault.getValue())
                    .collect(Collectors.joining()));
        }
    }

    private static String fault(Target target, String input) {
        try {
            if (!isSlow(target, input)) {
                return "";
            }
            // The first try may have loaded classes, or run before the compiler.
            return isSlow(target, input) ? "too slow" : "";
        } catch (IOException | RuntimeException | StackOverflowError | AssertionError e) {
            return e.getClass().getName() + " at "
                    + List.of(e.getStackTrace()).stream()
                            .filter(frame -> frame.getClassName().startsWith("org.harrow"))
                            .findFirst()
                            .map(StackTraceElement::toString)
                            .orElse("an unknown place");
        }
    }

    private static boolean isSlow(Target target, String input) throws IOException {
        long start = processorNanos();
        target.parse(input);
        return processorNanos() - start > TOO_SLOW.toNanos();
    }

    private String mutated() {
        StringBuilder text = new StringBuilder(any(samples));
        for (int left = 1 + random.nextInt(6); left > 0; left--) {
            int at = random.nextInt(text.length() + 1);
            String other = any(samples);
            switch (random.nextInt(12)) {
                case 0, 1 -> text.delete(at, at + 1 + random.nextInt(8));
                case 2, 3, 4 -> text.insert(at, MARKS.charAt(random.nextInt(MARKS.length())));
                case 5 -> text.replace(at, at + 1, String.valueOf((char) random.nextInt(256)));
                case 6, 7 -> text.replace(at, at + random.nextInt(3), any(NUMBERS));
                case 8 -> text.setLength(at);
                default -> text.insert(at, slice(other, random.nextInt(other.length()), 40));
            }
        }
        return text.toString();
    }

    private String slice(String text, int from, int longest) {
        return text.substring(from, Math.min(text.length(), from + 1 + random.nextInt(longest)));
    }

    private String any(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String escaped(String text) {
        return text.chars()
                .mapToObj(c -> c >= ' ' && c <= '~'
                        ? Character.toString(c)
                        : "\\u" + HexFormat.of().toHexDigits((char) c))
                .collect(Collectors.joining("", "[", "]"));
    }

    private static long processorNanos() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
    }
}
