package org.harrow.write.warc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecordIdsTest {
    @Test
    void idsAreDistinctRandomUuids() {
        List<UUID> ids = Stream.generate(RecordIds::next).limit(1000).toList();

        assertThat(ids).doesNotHaveDuplicates().allMatch(id -> id.version() == 4 && id.variant() == 2);
    }
}
