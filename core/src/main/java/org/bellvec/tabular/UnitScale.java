package org.bellvec.tabular;

import java.util.OptionalDouble;
import org.bellvec.bounds.Bounds;
import org.bellvec.model.Environment;
import org.bellvec.model.Model;
import org.bellvec.model.RewardRange;

/**
 * Maps a world's rewards to [0,1], higher being better, where the theory lives. A step after the episode's end pays the
 * image of 0, so that the map changes no policy's rank. Immutable.
 */
public final class UnitScale {
    private final int horizon;
    private final double sign;
    private final double lowest;
    private final double width;
    private final double sigma;
    private final double bestReturn;

    /**
     * Widens the range to hold 0 if episodes can end early.
     *
     * @param bestReturn the best sum of rewards that can still come at any step, in the world's units, if one is known
     */
    public UnitScale(RewardRange range, boolean canEnd, int horizon, boolean minimizes, OptionalDouble bestReturn) {
        this.horizon = horizon;
        sign = minimizes ? -1 : 1;
        double low = minimizes ? -range.highest() : range.lowest();
        double high = minimizes ? -range.lowest() : range.highest();
        boolean holdsZero = canEnd && horizon > 1;
        lowest = holdsZero ? Math.min(low, 0) : low;
        double span = (holdsZero ? Math.max(high, 0) : high) - lowest;
        width = span > 0 ? span : Math.max(range.sigma(), 1);
        sigma = range.sigma() / width;
        this.bestReturn = bestReturn.isPresent() ? sign * bestReturn.getAsDouble() : Double.POSITIVE_INFINITY;
        if (!(cap(0) > 0 && cap(horizon - 1) > 0)) {
            throw new IllegalArgumentException(
                    "The cap " + sign * this.bestReturn + " is no better than the worst return of rewards in " + range);
        }
    }

    public static UnitScale of(Environment world, int horizon, boolean minimizes, OptionalDouble bestReturn) {
        return new UnitScale(world.rewardRange(), canEnd(world), horizon, minimizes, bestReturn);
    }

    /** Only a model can show that its episodes never end. */
    public static boolean canEnd(Environment world) {
        return !(world instanceof Model model) || model.summary().canEnd();
    }

    public double reward(double paid) {
        return (sign * paid - lowest) / width;
    }

    /** The image of a value that has the rewards from {@code step} on. */
    public double value(int step, double worldValue) {
        return (sign * worldValue - lowest * (horizon - step)) / width;
    }

    /** The inverse of {@link #value}. */
    public double worldValue(int step, double unitValue) {
        return sign * (unitValue * width + lowest * (horizon - step)) + 0.0;
    }

    /** The value, at this step, of an episode that has ended. */
    public double ended(int step) {
        return value(step, 0);
    }

    /** The highest value at this step. The lowest is 0. */
    public double cap(int step) {
        return Math.min(horizon - step, (bestReturn - lowest * (horizon - step)) / width);
    }

    /** The sub-Gaussian σ of a quantity with this range once the rewards' noise is added to it. */
    public double sigma(double range) {
        double bounded = Bounds.sigmaOfRange(range);
        return Math.sqrt(bounded * bounded + sigma * sigma);
    }

    /** What 1 stands for in the world's units. */
    public double width() {
        return width;
    }
}
