package org.harrow.write.warc;

import org.harrow.api.plugin.Body;

/** A record that has not been written. Its block stays where it is. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares records.
record PendingRecord(byte[] header, Body block) {}
