package org.harrow.tasks.lease;

import java.time.Instant;

/**
 * Another container's run of a task, which may have ended.
 *
 * @param time a moment at which it held the lease
 */
public record RivalRun(String task, String holder, Instant time) {}
