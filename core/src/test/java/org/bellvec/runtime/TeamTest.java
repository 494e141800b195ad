package org.bellvec.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class TeamTest {
    @Test
    void everyTaskRunsOnceARound() {
        int[] runs = new int[37];
        try (Team team = new Team(4)) {
            for (int round = 0; round < 5000; round++) {
                team.run(runs.length, (index, _) -> runs[index]++);
            }
        }
        assertThat(runs).containsOnly(5000);
    }

    @Test
    void aTasksFailureReachesTheCaller() {
        try (Team team = new Team(3)) {
            assertThatIllegalStateException()
                    .isThrownBy(() -> team.run(50, (index, _) -> {
                        if (index == 41) {
                            throw new IllegalStateException();
                        }
                    }));
        }
    }
}
