package org.bellvec.planning.simulation;

import java.util.Arrays;
import org.bellvec.backup.RandomRewards;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.recipe.Query;

/** How far apart the returns of two episodes can be, and what that proves about their mean. */
public final class ReturnRange {
    private final double width;
    /** Rounding, and what a discounted episode could have earned after its cut. */
    private final double bias;

    public ReturnRange(Model model, Query criterion, int horizon) {
        if (criterion.kind() == Query.Kind.REACH) {
            width = 1;
            bias = 0;
            return;
        }
        RewardRange rewards = model.rewardRange();
        boolean ends = model.summary().canEnd() || criterion.lastTarget() >= 0;
        double spread =
                Rollout.randomRewards(model).map(RandomRewards::rewardSpread).orElse(0.0);
        double lowest = Math.min(ends ? 0 : Double.POSITIVE_INFINITY, rewards.lowest() - spread);
        double highest = Math.max(ends ? 0 : Double.NEGATIVE_INFINITY, rewards.highest() + spread);
        double largest = Math.max(-lowest, highest);
        double discount = criterion.discount();
        double last = StrictMath.pow(discount, horizon);
        double steps = criterion.isAverage()
                ? 1
                : discount == 1 ? horizon : -StrictMath.expm1(horizon * StrictMath.log(discount)) / (1 - discount);
        double[] terminal = criterion.terminalValues();
        double paid = terminal == null
                ? 0
                : last * Arrays.stream(terminal).map(Math::abs).max().orElse(0);
        if (!(largest * horizon + paid <= Rounding.LARGEST_VALUE)) {
            throw new IllegalArgumentException(
                    "With rewards as large as " + largest + ", returns could pass 1e300. Scale the rewards down");
        }
        width = rewards.sigma() > 0 ? Double.POSITIVE_INFINITY : steps * (highest - lowest) + 2 * paid;
        double tail = criterion.horizon().isEmpty() && discount < 1 ? last * largest / (1 - discount) : 0;
        bias = tail + (2.0 * horizon + 16) * Rounding.ROUNDOFF * (steps * largest + paid + tail);
    }

    /** Holds on both sides of the mean of these episodes, except with a chance of {@code risk}. */
    public double errorBound(double deviation, int episodes, double risk) {
        if (episodes == 1) {
            return width + bias;
        }
        double logTerm = StrictMath.log(4 / risk);
        return Math.min(
                        width,
                        deviation * Math.sqrt(2 * logTerm / episodes) + 7 * width * logTerm / (3.0 * (episodes - 1)))
                + bias;
    }
}
