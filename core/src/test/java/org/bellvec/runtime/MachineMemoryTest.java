package org.bellvec.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.Reference;
import org.bellvec.common.MemoryLimitException;
import org.junit.jupiter.api.Test;

class MachineMemoryTest {
    private static final int MB = 1 << 20;

    @Test
    void theHeapAndAllModelsShareTheMachine() throws Exception {
        assertThat(ChildJvm.run(Jobs.class, "-XX:MaxRAM=600m", "-XX:MaxRAMPercentage=75", "-XX:-ShrinkHeapInSteps"))
                .containsSubsequence(
                        "a large model: fits",
                        "a second one: refused",
                        "a large heap beside it: refused",
                        "a small heap beside it: fits",
                        "a large heap alone: fits",
                        "a large model beside that heap: refused",
                        "a small model beside that heap: fits",
                        "a large model after that heap: fits",
                        "another after the last was dropped: fits");
    }

    static final class Jobs {
        private Jobs() {}

        public static void main(String[] args) {
            try (NativeMemory first = memory()) {
                attempt("a large model", () -> first.allocate(300L * MB));
                attempt("a second one", () -> memory().allocate(300L * MB));
                attempt("a large heap beside it", () -> Memory.requireHeap("The solution", 280.0 * MB));
                attempt("a small heap beside it", () -> Memory.requireHeap("The solution", 50.0 * MB));
            }
            attempt("a large heap alone", () -> Memory.requireHeap("The solution", 280.0 * MB));
            besideALargeHeap();
            attempt("a large model after that heap", () -> memory().allocate(300L * MB));
            attempt("another after the last was dropped", () -> memory().allocate(300L * MB));
        }

        private static void besideALargeHeap() {
            byte[][] held = new byte[280][MB];
            try {
                attempt("a large model beside that heap", () -> memory().allocate(300L * MB));
                attempt("a small model beside that heap", () -> memory().allocate(70L * MB));
            } finally {
                Reference.reachabilityFence(held);
            }
        }

        private static NativeMemory memory() {
            return new NativeMemory(new MemoryBudget(Long.MAX_VALUE));
        }

        private static void attempt(String job, Runnable work) {
            try {
                work.run();
                System.out.println(job + ": fits");
            } catch (MemoryLimitException e) {
                System.out.println(job + (e.getMessage().contains("machine or container") ? ": refused" : ": " + e));
            }
        }
    }
}
