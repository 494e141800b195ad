package org.bellvec.solver.bound;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.Objects;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;

/** The values of a finite horizon as they are filled in from the last step, with their accumulated rounding error. */
public final class BackwardPass {
    /** Past this many steps that were not reached, a formula bounds their values. */
    private static final int MOST_STEPS_FOLLOWED = 1 << 16;

    private final Bellman bellman;
    private final boolean keepsAll;

    /** By step, with the terminal values last; or, when only the first step is kept, two arrays in turn. */
    private final double[][] values;

    private int step;
    private double largest;
    private double error;
    private double largestSoFar;
    private double worstError;

    /** Takes over the terminal values. */
    public BackwardPass(Bellman bellman, int horizon, double[] terminalValues, boolean keepsAll) {
        this.bellman = bellman;
        this.keepsAll = keepsAll;
        step = horizon;
        bellman.requireVectors(keepsAll ? 1.5 * step + 3 : 3);
        values = new double[keepsAll ? step + 1 : 2][0];
        values[index(step)] = terminalValues;
        largest = bellman.largest(terminalValues);
    }

    /** Goes on from a step that an earlier run had reached. Only the first step is kept. */
    public void resume(int savedStep, double[] saved, double savedError) {
        values[index(step)] = new double[0];
        step = Objects.checkIndex(savedStep - 1, step) + 1;
        values[index(step)] = saved;
        error = savedError;
        worstError = error;
        largest = bellman.largest(saved);
    }

    /** The earliest step whose values are known. */
    public int step() {
        return step;
    }

    public double[] values(int knownStep) {
        return values[index(knownStep)];
    }

    private int index(int anyStep) {
        return keepsAll ? anyStep : anyStep % 2;
    }

    /** Fills in the step before. If the sweep is abandoned, the pass stays where it is. The change is valid until the next sweep. */
    public Change backUp(Backup backup) {
        if (values(step - 1).length == 0) {
            values[index(step - 1)] = bellman.newValues();
        }
        Change change = backup.apply(values(step), values(step - 1));
        step--;
        error = carry(error, backup.facts()) + backup.error(largest, change.largestValue());
        largest = change.largestValue();
        largestSoFar = Math.max(largestSoFar, largest);
        worstError = Math.max(worstError, error);
        return change;
    }

    /** What an error in the next step's values becomes in this step's, rounded up. */
    double carry(double laterError, RowFacts facts) {
        return bellman.discount() * laterError * (1 + facts.sumError() + 8 * ROUNDOFF);
    }

    /** The rounding error in the values of {@link #step}. */
    public double error() {
        return error;
    }

    double largest() {
        return largest;
    }

    /** Covers every step, and averaging over the start. */
    public double errorBound() {
        return worstError + 8 * ROUNDOFF * largestSoFar;
    }

    /** The largest absolute value of any step so far. */
    public double magnitude() {
        return largestSoFar;
    }

    /** Gives the steps that were not reached the middle of the range that any policy's values must lie in. */
    public void abandon() {
        Change known = bellman.measure(values(step), values(step));
        double low = known.lowestValue() - error;
        double high = known.highestValue() + error;
        ValueRange range = step > MOST_STEPS_FOLLOWED && bellman.model().steps().isEmpty()
                ? rangeAtOnce(low, high)
                : rangeByStep(low, high);
        double[] middle = bellman.newValues();
        Arrays.fill(middle, (range.lowest() + range.highest()) / 2);
        Arrays.fill(values, 0, Math.min(step, values.length), middle);
        worstError = Math.max(worstError, (range.highest() - range.lowest()) / 2 * (1 + 16 * ROUNDOFF));
        step = 0;
    }

    /** The range of the earlier steps' values, from that of this step's. */
    private ValueRange rangeByStep(double knownLow, double knownHigh) {
        double low = knownLow;
        double high = knownHigh;
        double lowest = 0;
        double highest = 0;
        double sign = bellman.sign();
        for (int earlier = step - 1; earlier >= 0; earlier--) {
            RowFacts facts = bellman.operator(earlier).facts();
            double slack = facts.relativeError() * (Math.max(-low, high) + facts.largestReward());
            double worst = Math.min(sign * facts.lowestReward(), sign * facts.highestReward());
            double best = Math.max(sign * facts.lowestReward(), sign * facts.highestReward());
            low = Math.min(0, worst + bellman.discount() * Math.min(0, low) - slack);
            high = Math.max(0, best + bellman.discount() * Math.max(0, high) + slack);
            lowest = Math.min(lowest, low);
            highest = Math.max(highest, high);
        }
        return new ValueRange(lowest, highest);
    }

    /** The same for a stationary model, with every step's slack at its largest. */
    private ValueRange rangeAtOnce(double low, double high) {
        RowFacts facts = bellman.operator(0).facts();
        double growth = StrictMath.exp(facts.relativeError() * (step + 1.0));
        double size = growth * mostAfterAllSteps(Math.max(-low, high), facts.largestReward());
        double slack = facts.relativeError() * (size + facts.largestReward());
        double first = bellman.sign() * facts.lowestReward();
        double second = bellman.sign() * facts.highestReward();
        return new ValueRange(
                -mostAfterAllSteps(-low, slack - Math.min(first, second)),
                mostAfterAllSteps(high, slack + Math.max(first, second)));
    }

    /** Bounds every term of x ← max(0, paid + γx) over the steps that are left. */
    private double mostAfterAllSteps(double start, double paid) {
        double from = Math.max(0, start);
        double most = from + step * Math.max(0, paid);
        double discount = bellman.discount();
        return (1 + 8 * ROUNDOFF) * (discount < 1 ? Math.min(most, Math.max(from, paid / (1 - discount))) : most);
    }

    /** The values of the steps that are kept, and of the one after. */
    public double[][] result() {
        return values;
    }
}
