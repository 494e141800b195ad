package org.bellvec.planning.tree;

import java.util.stream.IntStream;
import org.bellvec.model.StartDistribution;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Solution;

/** Proven bounds on how far a policy's values fall short of the optimal ones, from the two solutions and their error bounds. */
public final class Loss {
    private final Solution optimum;
    final Solution evaluation;

    public final double atStart;
    public final int worstState;

    public Loss(Solution optimum, Solution evaluation, StartDistribution start) {
        this.optimum = optimum;
        this.evaluation = evaluation;
        worstState = IntStream.range(0, optimum.states())
                .reduce((worst, state) -> in(state) > in(worst) ? state : worst)
                .orElseThrow();
        // No term is negative, so the mean's rounding is a share of it.
        double mean = Math.nextUp(start.mean(this::in) * (1 + 16 * Rounding.ROUNDOFF));
        atStart = mean < in(worstState) ? mean : in(worstState);
    }

    public double in(int state) {
        double gap = optimum.value(state) - evaluation.value(state);
        return Math.nextUp(Math.nextUp(optimum.criterion().minimizes() ? -gap : gap) + error());
    }

    /** What the two solves leave open. */
    double error() {
        return Math.nextUp(optimum.errorBound() + evaluation.errorBound());
    }
}
