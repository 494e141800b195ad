package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import java.util.Arrays;
import java.util.Objects;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;

/** The values of a finite horizon as they are filled in from the last step, with their accumulated rounding error. */
final class BackwardPass {
    private final Problem problem;
    private final boolean keepsAll;

    /** By step, with the terminal values last; or, when only the first step is kept, two arrays in turn. */
    private final double[][] values;

    private int step;
    private double largest;
    private double error;
    private double largestSoFar;
    private double worstError;

    BackwardPass(Problem problem, boolean keepsAll) {
        this.problem = problem;
        this.keepsAll = keepsAll;
        step = problem.horizon();
        problem.requireVectors(keepsAll ? 1.5 * step + 3 : 3);
        values = new double[keepsAll ? step + 1 : 2][0];
        values[index(step)] = problem.importValues(problem.criterion.terminalValues(), "terminal values");
        largest = problem.largest(values[index(step)]);
    }

    /** Goes back to where an earlier run had got to, if the checkpointer knows of one. Only the first step is kept. */
    void resume(Checkpointer checkpointer) {
        double[] saved = values(step);
        checkpointer.resume(saved).ifPresent(checkpoint -> {
            values[index(step)] = new double[0];
            step = Objects.checkIndex(checkpoint.step() - 1, problem.horizon()) + 1;
            values[index(step)] = saved;
            error = checkpoint.error();
            worstError = error;
            largest = problem.largest(saved);
        });
    }

    /** The earliest step whose values are known. */
    int step() {
        return step;
    }

    double[] values(int knownStep) {
        return values[index(knownStep)];
    }

    private int index(int anyStep) {
        return keepsAll ? anyStep : anyStep % 2;
    }

    /** Fills in the step before. */
    void backUp(Backup backup) {
        step--;
        if (values(step).length == 0) {
            values[index(step)] = problem.newValues();
        }
        Change change = backup.apply(values(step + 1), values(step));
        error = carry(error, backup.facts()) + backup.error(largest, change.largestValue());
        largest = change.largestValue();
        largestSoFar = Math.max(largestSoFar, largest);
        worstError = Math.max(worstError, error);
    }

    /** What an error in the next step's values becomes in this step's, rounded up. */
    double carry(double laterError, RowFacts facts) {
        return problem.discount() * laterError * (1 + facts.sumError() + 8 * ROUNDOFF);
    }

    /** The rounding error in the values of {@link #step}. */
    double error() {
        return error;
    }

    double largest() {
        return largest;
    }

    /** Covers every step, and averaging over the start. */
    double errorBound() {
        return worstError + 8 * ROUNDOFF * largestSoFar;
    }

    Status statusOf(double bound) {
        return bound <= problem.options.tolerance(Math.max(0, largestSoFar - bound))
                ? Status.CONVERGED
                : Status.PRECISION_LIMIT;
    }

    /** Gives the steps that were not reached the middle of the range that any policy's values must lie in. */
    void abandon() {
        Change known = problem.sweeper.measure(values(step), values(step));
        double low = known.lowestValue() - error;
        double high = known.highestValue() + error;
        double lowest = 0;
        double highest = 0;
        double sign = problem.criterion.sign();
        int unknownSteps = step;
        for (int earlier = unknownSteps - 1; earlier >= 0; earlier--) {
            RowFacts facts = problem.operator(earlier).facts();
            double slack = facts.relativeError() * (Math.max(-low, high) + facts.largestReward());
            double worst = Math.min(sign * facts.lowestReward(), sign * facts.highestReward());
            double best = Math.max(sign * facts.lowestReward(), sign * facts.highestReward());
            low = Math.min(0, worst + problem.discount() * Math.min(0, low) - slack);
            high = Math.max(0, best + problem.discount() * Math.max(0, high) + slack);
            lowest = Math.min(lowest, low);
            highest = Math.max(highest, high);
        }
        double[] middle = problem.newValues();
        Arrays.fill(middle, (lowest + highest) / 2);
        Arrays.fill(values, 0, Math.min(unknownSteps, values.length), middle);
        worstError = Math.max(worstError, (highest - lowest) / 2 * (1 + 16 * ROUNDOFF));
        step = 0;
    }

    /** The values that a solution keeps: those of its steps, and of the one after. */
    double[][] result() {
        return problem.options.firstStepOnly() ? Arrays.copyOf(values, 2) : values;
    }
}
