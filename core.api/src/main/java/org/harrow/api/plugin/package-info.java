/**
 * What a plug-in implements and is handed. Read it in this order, and stop when you have what you need.
 *
 * <ol>
 *   <li>What you write: a {@link Processor}, {@link DecideRule}, {@link Canonicalizer} or {@link SeedModule}. Each is a
 *       {@link JobService}, which {@link Extension} names and places at a {@link Stage}.
 *   <li>What it is handed: a {@link Visit}, with the {@link Candidate} that is asked for, the {@link Capture} that came
 *       back, and the {@link Outlink}s found so far. A seed module gives {@link Seed}s to a {@link SeedSink} instead.
 *   <li>What lasts longer than a visit: the {@link JobContext} with its {@link Store}s, and a candidate's
 *       {@link Attribute}s.
 * </ol>
 *
 * The other types are the values that these take and return.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.harrow.api.plugin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
