package org.bellvec.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bellvec.linear.offline.HeldOutBound;
import org.bellvec.linear.offline.PenalizedQ;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedPolicy;
import org.bellvec.offline.FitOptions;
import org.bellvec.offline.NumericLog;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.RandomStream;
import org.bellvec.tabular.ValueRange;

/**
 * A policy from a log of numeric states, by pessimistic value iteration (Jin, Yang and Wang, 2021): least-squares value
 * iteration that subtracts the bonus. It avoids an action of which the log shows less, around the state, than one sample would.
 *
 * <p>The penalty is a practical one, and proves nothing. The bound comes from a quarter of the log that is held out. Not
 * thread-safe.
 */
public final class PessimisticLsvi {
    private static final int HELD_OUT_EVERY = 4;

    private final PenalizedQ fitted;
    private final double value;
    private final double bound;
    private final double thinShare;
    private final long heldOut;
    private final List<String> assumptions;

    private PessimisticLsvi(NumericLog log, FeatureMap<double[]> features, ValueRange range, FitOptions options) {
        List<NumericLog.Row> training = new ArrayList<>();
        List<NumericLog.Row> checking = new ArrayList<>();
        split(log, training, checking);
        heldOut = checking.size();
        fitted = new PenalizedQ(training, log.actions().size(), features, range, options);
        double estimate = fitted.value(log.starts());
        double proven =
                new HeldOutBound(checking, log.actions().size(), features, range, options).of(fitted, log.starts());
        value = range.sign() * estimate;
        bound = range.sign() * Math.min(estimate, proven);
        thinShare = fitted.thinShare(log.starts(), options.thinBelow());
        assumptions = List.of(
                "the world is a linear MDP in these features, which is seldom exactly so",
                "the weights of a policy's values have a norm of at most the root of their number, times the largest value",
                "separate trajectories are independent, and no row was kept or dropped for its outcome",
                "the start is exactly the mix of starts that the log shows",
                range.rewardAssumption());
    }

    /**
     * Fits the log for a horizon or a discount.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public static PessimisticLsvi fit(
            NumericLog log, FeatureMap<double[]> features, Criterion criterion, FitOptions options) {
        var rewards = log.rows().stream().mapToDouble(NumericLog.Row::reward).summaryStatistics();
        RewardRange logged = RewardRange.of(rewards.getMin(), rewards.getMax());
        return new PessimisticLsvi(
                log,
                features,
                ValueRange.of(criterion, logged, options.rewardRange(), log.holdsCosts(), true),
                options);
    }

    /** A trajectory goes on while each row starts where the last one ended. It is never split. */
    private static void split(NumericLog log, List<NumericLog.Row> training, List<NumericLog.Row> checking) {
        NumericLog.Row before = log.rows().getFirst();
        RandomStream lots = new RandomStream(0, "held-out", 0);
        boolean holds = false;
        training.add(before);
        for (NumericLog.Row row : log.rows().subList(1, log.rows().size())) {
            if (before.done() || !Arrays.equals(before.next(), row.state())) {
                holds = lots.nextInt(HELD_OUT_EVERY) == 0;
            }
            (holds ? checking : training).add(row);
            before = row;
        }
    }

    /** The policy, which takes any state. */
    public TypedPolicy<double[]> policy() {
        return fitted;
    }

    /** The policy's mean value over the log's starts, by fitted Q-evaluation. */
    public double value() {
        return value;
    }

    /**
     * With probability 1 − δ, the policy's true value is at least this, or for costs at most this. Unless the features are few
     * and the log is large, it is the worst value that the rewards allow.
     */
    public double bound() {
        return bound;
    }

    /** What the bound assumes, in words. */
    public List<String> assumptions() {
        return assumptions;
    }

    /** The estimated share of the policy's occupancy where φᵀΣ⁻¹φ is above that of {@link FitOptions#thinBelow} samples. */
    public double thinShare() {
        return thinShare;
    }

    /** How many rows served the bound, and not the policy. */
    public long heldOutRows() {
        return heldOut;
    }
}
