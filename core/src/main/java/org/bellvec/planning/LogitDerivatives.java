package org.bellvec.planning;

import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.planning.recipe.LogitChoice;
import org.bellvec.solver.logit.ChoiceDerivatives;

/**
 * The solution under {@linkplain Criterion#withTemperature logit choice}, and its derivatives along given directions of the rewards: what
 * the gradient of a likelihood needs. The derivatives are found to the options' tolerance, as a share of a direction's size where that is below 1, and the error bound does not cover them. Immutable.
 */
public final class LogitDerivatives {
    private final Solution solution;
    private final List<ChoiceDerivatives> derivatives;

    private LogitDerivatives(LogitChoice.Differentiated found) {
        solution = new Solution(found.answer());
        derivatives = found.derivatives();
    }

    /**
     * Solves, and differentiates with respect to each θ in r + θ·direction, at θ = 0. A direction has its entries at {@code [state][action]}, and
     * that of an action which a state lacks is not read.
     *
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public static LogitDerivatives of(
            Model model, Criterion criterion, List<double[][]> directions, SolveOptions options) {
        return new LogitDerivatives(LogitChoice.differentiate(model, criterion.query, directions, options.settings));
    }

    /** Its policy has the choice probabilities. */
    public Solution solution() {
        return solution;
    }

    /** The derivative of a state's value. Without a horizon the step is ignored. */
    public double value(int direction, int step, int state) {
        return derivatives.get(direction).value(step, state);
    }

    /** The derivative of the logarithm of an action's probability; 0 if the state lacks the action. */
    public double logProbability(int direction, int step, int state, int action) {
        return derivatives.get(direction).logProbability(step, state, action);
    }
}
