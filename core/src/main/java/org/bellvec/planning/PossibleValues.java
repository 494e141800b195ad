package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import org.bellvec.backup.RowFacts;

/** The interval that the rewards alone allow any policy's discounted values. After an early stop it can say more than a sweep. */
record PossibleValues(double lowest, double highest) {
    static PossibleValues of(Problem problem, RowFacts facts) {
        double gap = (1 - problem.discount()) - facts.sumError();
        if (gap <= 0) {
            return new PossibleValues(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
        }
        // The subtraction above loses up to one rounding of 1 − γ, which is large beside a small gap.
        double steps = (1 + facts.relativeError() + 2 * ROUNDOFF * (1 - problem.discount()) / gap) / gap;
        double first = problem.criterion.sign() * facts.lowestReward();
        double second = problem.criterion.sign() * facts.highestReward();
        return new PossibleValues(
                Math.min(0, Math.min(first, second)) * steps, Math.max(0, Math.max(first, second)) * steps);
    }

    /** Moves each value to the middle of what this and its error bound both allow, and returns the bound that then holds. */
    double narrow(Problem problem, double[] values, double error) {
        if (!Double.isFinite(highest - lowest)) {
            return error;
        }
        double widest = 0;
        for (int state = 0; state < problem.states(); state++) {
            if (problem.model.actionCount(0, state) > 0) {
                double low = Math.max(lowest, Math.nextDown(values[state] - error));
                double high = Math.min(highest, Math.nextUp(values[state] + error));
                values[state] = low / 2 + high / 2;
                // The last term covers the midpoint's rounding, and averaging over the start.
                widest = Math.max(widest, (high - low) / 2 + 8 * ROUNDOFF * Math.max(-low, high));
            }
        }
        return widest;
    }

    double width() {
        return Math.nextUp(highest - lowest);
    }
}
