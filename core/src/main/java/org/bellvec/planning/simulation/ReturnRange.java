package org.bellvec.planning.simulation;

import java.util.Arrays;
import org.bellvec.backup.RandomRewards;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.recipe.Query;

/**
 * How far apart the returns of two episodes can be, and what that proves about their mean.
 *
 * @param tail what a discounted episode could have earned after its cut
 * @param size the most that the terms of a return add up to, by which its rounding is bounded
 */
public record ReturnRange(double width, double tail, double size) {
    private static final ReturnRange OF_REACH = new ReturnRange(1, 0, 0);

    public static ReturnRange inSteps(Model model, Query criterion, int horizon) {
        if (criterion.kind() == Query.Kind.REACH) {
            return OF_REACH;
        }
        double spread =
                Rollout.randomRewards(model).map(RandomRewards::rewardSpread).orElse(0.0);
        Rewards rewards = Rewards.of(model, criterion, spread);
        double discount = criterion.discount();
        double last = StrictMath.pow(discount, horizon);
        double steps = criterion.isAverage()
                ? 1
                : discount == 1 ? horizon : -StrictMath.expm1(horizon * StrictMath.log(discount)) / (1 - discount);
        double[] terminal = criterion.terminalValues();
        double paid = terminal == null
                ? 0
                : last * Arrays.stream(terminal).map(Math::abs).max().orElse(0);
        rewards.requireNoOverflow(horizon, paid);
        double tail = criterion.horizon().isEmpty() && discount < 1 ? last * rewards.largest / (1 - discount) : 0;
        return new ReturnRange(steps * rewards.width + 2 * paid, tail, steps * rewards.largest + paid + tail);
    }

    /** For returns in which lump sums count as their mean per unit of time. */
    public static ReturnRange inTime(Model model, Query criterion, double duration) {
        if (criterion.kind() == Query.Kind.REACH) {
            return OF_REACH;
        }
        Rewards rewards = Rewards.of(model, criterion, 0);
        double rate = criterion.discountRate();
        double time = rate == 0 ? duration : -StrictMath.expm1(-rate * duration) / rate;
        rewards.requireNoOverflow(time, 0);
        double counted = criterion.isAverage() ? 1 : time;
        double tail = rate == 0 ? 0 : StrictMath.exp(-rate * duration) * rewards.largest / rate;
        // An event is rounded in the clock and the discount too, so about four times as often as a step.
        return new ReturnRange(counted * rewards.width, tail, 4 * (counted * rewards.largest + tail));
    }

    /** Of one step, or one unit of time. An episode that has ended earns 0. */
    private record Rewards(double width, double largest) {
        static Rewards of(Model model, Query criterion, double spread) {
            RewardRange range = model.rewardRange();
            boolean ends = model.summary().canEnd() || criterion.lastTarget() >= 0;
            double lowest = Math.min(ends ? 0 : Double.POSITIVE_INFINITY, range.lowest() - spread);
            double highest = Math.max(ends ? 0 : Double.NEGATIVE_INFINITY, range.highest() + spread);
            return new Rewards(
                    range.sigma() > 0 ? Double.POSITIVE_INFINITY : highest - lowest, Math.max(-lowest, highest));
        }

        void requireNoOverflow(double length, double paid) {
            if (!(largest * length + paid <= Rounding.LARGEST_VALUE)) {
                throw new IllegalArgumentException(
                        "With rewards as large as " + largest + ", returns could pass 1e300. Scale the rewards down");
            }
        }
    }

    /** Holds on both sides of the mean of these episodes, none longer than {@code mostSteps}, except with a chance of {@code risk}. */
    public double errorBound(double deviation, int episodes, long mostSteps, double risk) {
        double bias = tail + (2.0 * (double) mostSteps + 16) * Rounding.ROUNDOFF * size;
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
