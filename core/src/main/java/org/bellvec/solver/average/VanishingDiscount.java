package org.bellvec.solver.average;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.numeric.Rounding;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.shortestpath.DirectRoute;
import org.bellvec.solver.shortestpath.RisingPrecision;
import org.jspecify.annotations.Nullable;

/**
 * The gain of an end component as the limit of discounted values (Blackwell 1962). With episodes ended at a tiny rate κ, the values
 * are g/κ + h, and κ times their bounds are {@link OdoniBound}s. A policy may have any number of recurrent classes, and no state
 * that it rarely visits has to serve as a reference. It takes half the digits.
 */
final class VanishingDiscount extends RisingPrecision {
    private Gain best;

    VanishingDiscount(Graph graph, Gain start, int[] firstPolicy, Resources resources) {
        super(graph, firstPolicy, () -> DirectRoute.of(graph, start.bound().lowest()), resources);
        best = start;
    }

    /** One error grows with κ, and the noise with 1/κ. */
    @Override
    public Real endRate(Precision digits) {
        return digits.powerOfTwo(-digits.bits() / 2);
    }

    @Override
    public Proof conclude(Reals lower, Reals values, Reals upper, Real endRate) {
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;
        double rounding = 0;
        double[] bias = new double[policy.length];
        for (int state = 0; state < policy.length; state++) {
            double low = lower.get(state).times(endRate).doubleValue();
            double high = upper.get(state).times(endRate).doubleValue();
            lowest = Math.min(lowest, low);
            highest = Math.max(highest, high);
            rounding = Math.max(rounding, high - low);
            bias[state] =
                    Rounding.saturate(values.get(state).minus(values.get(0)).doubleValue());
        }
        OdoniBound bound = OdoniBound.widened(lowest, highest, Double.MIN_NORMAL);
        best = best.orBetter(new Gain(bound, bias, policy, Bracket.of(lower, upper)));
        return new Proof(bound.error(), Math.abs(bound.middle()), highest - lowest <= 2 * rounding);
    }

    /**
     * Every state can reach the best gain. So those that are caught in a worse part are sent straight towards it, as Haviv and Puterman (1991) do.
     */
    @Override
    protected int @Nullable [] rivalOf(int[] improved, Reals values) {
        if (route == null) {
            return null;
        }
        double[] plain = new double[improved.length];
        Arrays.setAll(plain, state -> values.get(state).doubleValue());
        DoubleSummaryStatistics range = Arrays.stream(plain).summaryStatistics();
        double middle = range.getMin() / 2 + range.getMax() / 2;
        int[] rival = new int[improved.length];
        Arrays.setAll(rival, state -> plain[state] < middle ? route[state] : improved[state]);
        return rival;
    }

    Gain best() {
        return best;
    }
}
