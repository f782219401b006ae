package org.harrow.bench.measure;

/** What a process cost, from its start to its end. */
public record Usage(double wallSeconds, double cpuSeconds, double peakMegabytes) {
    /** The cost of two processes that ran at the same time. */
    public Usage beside(Usage other) {
        return new Usage(
                Math.max(wallSeconds, other.wallSeconds),
                cpuSeconds + other.cpuSeconds,
                peakMegabytes + other.peakMegabytes);
    }
}
