package org.bellvec.learning;

import java.util.random.RandomGenerator;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;
import org.bellvec.model.Simulator;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Steps;

/** Draws from a simulator that may be a user's, and holds it to what it declared. Not thread-safe. */
final class CheckedSampler {
    private final Simulator simulator;
    private final RewardRange range;
    private final Outcome outcome = new Outcome();

    CheckedSampler(Simulator simulator, RewardRange range) {
        this.simulator = simulator;
        this.range = range;
    }

    /** Refuses what the methods that use a simulator do not handle. */
    static void requireFits(Simulator simulator, Criterion criterion) {
        Require.count("number of states", simulator.states());
        Steps.requireFits(simulator, criterion.horizon().orElse(Integer.MAX_VALUE), criterion.minimizes());
        int horizon = criterion.horizon().orElse(0);
        Criterion plain = Criterion.finiteHorizon(Math.max(1, horizon), criterion.discount());
        if (!criterion.isDiscountedOrFinite()
                || (horizon > 0 && !criterion.equals(criterion.minimizes() ? plain.minimized() : plain))) {
            throw new IllegalArgumentException(
                    "Learning from a simulator takes a plain horizon or discount, without terminal values");
        }
    }

    /** The result is valid until the next call. */
    Outcome draw(int step, int state, int action, RandomGenerator random) {
        outcome.set(-1, Double.NaN, false);
        simulator.sample(step, state, action, random, outcome);
        String fault = Steps.fault(simulator.states(), range, outcome.next(), outcome.reward());
        if (fault != null) {
            throw new IllegalStateException("In a sample of step " + (step + 1) + " (counted from 1), state " + state
                    + ", action " + action + ", " + fault);
        }
        return outcome;
    }
}
