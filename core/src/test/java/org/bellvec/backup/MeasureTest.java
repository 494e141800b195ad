package org.bellvec.backup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.common.Kernels;
import org.bellvec.simd.Change;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Every bound rests on the range of a sweep's change. */
@Tag("kernels")
class MeasureTest {
    @Test
    void itCoversItsStatesAndNoOthersAtEveryLength() {
        Random random = new Random(1);
        for (int trial = 0; trial < 2000; trial++) {
            int from = random.nextInt(9);
            int to = from + 1 + trial % 50;
            double[] before = random.doubles(to + 9, -1, 1).toArray();
            double[] after = random.doubles(to + 9, -1, 1).toArray();
            Arrays.fill(after, 0, from, -9);
            Arrays.fill(after, to, after.length, 9);
            Change change = new Change();
            change.clear();

            Sweeper.resolve(Kernels.AUTO).backups().measure(before, after, from, to, change);

            DoubleSummaryStatistics values = Arrays.stream(after, from, to).summaryStatistics();
            DoubleSummaryStatistics deltas = IntStream.range(from, to)
                    .mapToDouble(i -> after[i] - before[i])
                    .summaryStatistics();
            assertThat(new double[] {
                        change.lowestValue(), change.highestValue(), change.lowestDelta(), change.highestDelta()
                    })
                    .containsExactly(values.getMin(), values.getMax(), deltas.getMin(), deltas.getMax());
        }
    }
}
