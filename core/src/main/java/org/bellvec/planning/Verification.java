package org.bellvec.planning;

import java.util.Arrays;
import org.bellvec.model.Model;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.recipe.Answer;
import org.bellvec.planning.recipe.Checking;
import org.bellvec.planning.recipe.Recipes;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.planning.recipe.Settings;
import org.bellvec.verify.Checker;

/**
 * How far some values are from the optimal ones, wherever they came from. The planner finds the optimum, but only the separate
 * checker's bounds on it count. Immutable.
 */
public final class Verification {
    private final Solution optimum;
    private double errorBound = Double.POSITIVE_INFINITY;
    private double leastError;
    private int worstState;

    Verification(Model model, Criterion criterion, double[] values, SolveOptions options) {
        Requirements.requireOnePerState(values, "values", model);
        if (Arrays.stream(values).anyMatch(Double::isNaN)) {
            throw new IllegalArgumentException("The values include NaN");
        }
        Settings solving =
                options.withFirstStepOnly(true).settings.witnessedFor(options.withVerification(true).settings);
        // Good values then need one sweep.
        boolean starts = criterion.discount() < 1
                && Arrays.stream(values).allMatch(value -> Math.abs(value) <= Rounding.LARGEST_VALUE);
        Answer found = Recipes.solve(model, criterion.query, starts ? solving.startingFrom(values) : solving);
        optimum = new Solution(found.checked(Checking.REPORTED.objection(
                found.status(),
                found.errorBound(),
                () -> measure(values, Checking.confirm(model, criterion.query, null, found)))));
    }

    private void measure(double[] values, Checker.Enclosure truth) {
        errorBound = 0;
        for (int state = 0; state < values.length; state++) {
            double farthest = truth.farthest(state, values[state]);
            worstState = farthest > errorBound ? state : worstState;
            errorBound = Math.max(errorBound, farthest);
            leastError = Math.max(leastError, truth.nearest(state, values[state]));
        }
    }

    /** No value is further than this from the optimal one. It is infinite unless the {@link #optimum} is verified. */
    public double errorBound() {
        return errorBound;
    }

    /** Some value is at least this far from the optimal one. */
    public double leastError() {
        return leastError;
    }

    /** The first state whose error may be as large as the bound. */
    public int worstState() {
        return worstState;
    }

    /** The solution that the values were held against. Under a horizon it has the first step only. */
    public Solution optimum() {
        return optimum;
    }
}
