package org.bellvec.linear.lsvi;

import java.util.Map;
import org.bellvec.linear.regression.InverseCholesky;
import org.bellvec.simd.LinearQ;

/** What makes {@link Lsvi} explore: a bonus, or noise in the weights. */
public interface Exploration {
    double lambda();

    /** Whether it ever sets a β, without which the bonuses need no upkeep. */
    boolean hasBonus();

    /** Whether a proof rests on the features as they were given. */
    default boolean isProven() {
        return false;
    }

    /**
     * Changes a step's freshly fitted Q-function.
     *
     * @param range of the regression's targets, with rewards in [0,1]
     */
    void apply(int step, long episodes, double range, InverseCholesky gram, LinearQ q);

    /** Its own figures, given the mean over steps of 2 ln det(Σ/λ). */
    default Map<String, Double> diagnostics(long episodes, double effectiveDimension) {
        return Map.of();
    }
}
