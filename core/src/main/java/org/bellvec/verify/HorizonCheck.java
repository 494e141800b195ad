package org.bellvec.verify;

import java.util.Arrays;

/** Backward induction once more, rounded up. */
final class HorizonCheck {
    private HorizonCheck() {}

    static double[] terminalValues(Choices choices) {
        double[] values = new double[choices.states()];
        Arrays.setAll(
                values, state -> choices.sign * choices.question.terminalValue().applyAsDouble(state));
        return values;
    }

    /**
     * Bounds one step's values, given bounds on those of the next.
     *
     * @param takesBest false to take the worst choice, which is the best one of the rewards before they were negated
     */
    static double[] above(Choices choices, int step, double[] later, boolean takesBest) {
        Residual backup = new Residual(choices, Potential.of(later), choices.question.discount(), Dyadic.ZERO);
        double[] bounds = new double[later.length];
        for (int state = 0; state < bounds.length; state++) {
            bounds[state] = choices.settledValue(state);
            for (int choice = 0; choice < choices.count(step, state); choice++) {
                choices.moveTo(step, state, choice);
                double bound = backup.above(Double.POSITIVE_INFINITY);
                if (choice == 0 || (bound > bounds[state]) == takesBest) {
                    bounds[state] = bound;
                }
            }
        }
        return bounds;
    }
}
