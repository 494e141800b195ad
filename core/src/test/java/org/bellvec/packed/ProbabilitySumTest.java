package org.bellvec.packed;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.simd.KernelSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ProbabilitySumTest {
    private static final List<KernelSet> KERNELS = List.of(KernelSet.scalar(), Sweeper.resolve(Kernels.AUTO));

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1024, 1025, 5003})
    void thePartsAreThoseOfTheExactSumOnAnyKernels(int count) {
        Random random = new Random(count);
        double[] entries = random.doubles(count)
                .map(share -> Math.scalb(1 + share, -random.nextInt(1 + count % 150)))
                .toArray();
        List<List<Double>> parts = List.of(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < 2; i++) {
            assertThat(KERNELS.get(i).newProbabilitySum().addUp(entries, count, parts.get(i)::add))
                    .isTrue();
        }
        BigDecimal error = Arrays.stream(entries)
                .mapToObj(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .subtract(parts.get(0).stream().map(BigDecimal::new).reduce(BigDecimal.ZERO, BigDecimal::add));
        assertThat(Math.abs(error.doubleValue())).isLessThanOrEqualTo(count * 0x1p-127);
        assertThat(parts.get(1)).isEqualTo(parts.get(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1030, 1034})
    void aZeroIsFoundAnywhere(int at) {
        double[] entries = new double[1035];
        Arrays.fill(entries, 1e-3);
        entries[at] = 0;
        for (KernelSet kernels : KERNELS) {
            assertThat(kernels.newProbabilitySum().addUp(entries, entries.length, _ -> {}))
                    .isFalse();
        }
    }
}
