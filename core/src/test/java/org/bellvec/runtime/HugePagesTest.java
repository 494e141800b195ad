package org.bellvec.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class HugePagesTest {
    @Test
    void theMemoryIsZeroedAndEndsWithItsArena() {
        assumeTrue(HugePages.areAvailable());
        long bytes = 2 * HugePages.PAGE + 8;
        MemorySegment segment;
        try (Arena arena = Arena.ofConfined()) {
            segment = HugePages.allocate(bytes, arena);
            assertThat(segment.toArray(JAVA_LONG)).hasSize((int) (bytes / 8)).containsOnly(0);
            segment.set(JAVA_LONG, bytes - 8, 7);
            assertThat(segment.get(JAVA_LONG, bytes - 8)).isEqualTo(7);
        }
        assertThatIllegalStateException().isThrownBy(() -> segment.get(JAVA_LONG, 0));
    }
}
