package org.bellvec.linear.lsvi;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.simd.LinearKernels;
import org.bellvec.simd.LinearQ;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one step's Q-function.
 *
 * @param factor null if it has no bonus
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record FrozenStep(int dimension, LinearKernels kernels, LinearQ q, double @Nullable [] factor) {
    /** The best slot of each of some states, which are read in turn. A panel of them costs far less than each by itself. */
    int[] slots(int count, IntFunction<ActionRows> states) {
        KnownStates all = new KnownStates(dimension, kernels);
        for (int i = 0; i < count; i++) {
            ActionRows rows = states.apply(i);
            all.add(rows, new double[rows.count()], 0);
        }
        if (factor != null) {
            all.refreshBonuses(factor);
        }
        all.backUp(q);
        return IntStream.range(0, count).map(all::slot).toArray();
    }
}
