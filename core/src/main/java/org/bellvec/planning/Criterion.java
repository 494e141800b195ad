package org.bellvec.planning;

import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What a policy is judged by. It is maximised unless {@link #minimized} says otherwise. Immutable. */
public final class Criterion {
    private final int horizon;
    private final double discount;
    private final boolean minimizes;
    private final double @Nullable [] terminalValues;

    private Criterion(int horizon, double discount, boolean minimizes, double @Nullable [] terminalValues) {
        this.horizon = horizon;
        this.discount = discount;
        this.minimizes = minimizes;
        this.terminalValues = terminalValues;
    }

    /** The expected sum of γᵗ·rₜ over an unlimited number of steps, for 0 ≤ γ &lt; 1. */
    public static Criterion discounted(double discount) {
        if (!(discount >= 0 && discount < 1)) {
            throw new IllegalArgumentException("Without a horizon the discount must be at least 0 and below 1, not "
                    + discount + (discount == 1 ? ". For undiscounted rewards, give a horizon" : ""));
        }
        return new Criterion(0, discount, false, null);
    }

    /** The expected sum of the rewards of {@code horizon} steps. */
    public static Criterion finiteHorizon(int horizon) {
        return finiteHorizon(horizon, 1);
    }

    /** The expected sum of γᵗ·rₜ over {@code horizon} steps, for 0 ≤ γ ≤ 1. */
    public static Criterion finiteHorizon(int horizon, double discount) {
        if (horizon < 1) {
            throw new IllegalArgumentException("The horizon must be at least 1, not " + horizon);
        }
        if (!(discount >= 0 && discount <= 1)) {
            throw new IllegalArgumentException("The discount must be from 0 to 1, not " + discount);
        }
        return new Criterion(horizon, discount, false, null);
    }

    /** The same criterion with rewards read as costs. Values keep their sign. */
    public Criterion minimized() {
        return new Criterion(horizon, discount, true, terminalValues);
    }

    /** The same finite horizon, paying {@code values[state]} to an episode that is still running after its last step. */
    public Criterion withTerminalValues(double[] values) {
        if (horizon == 0) {
            throw new IllegalArgumentException("Terminal values need a finite horizon");
        }
        return new Criterion(horizon, discount, minimizes, finiteCopy(values, "terminal value"));
    }

    static double[] finiteCopy(double[] values, String what) {
        double[] copy = values.clone();
        for (int state = 0; state < copy.length; state++) {
            if (!Double.isFinite(copy[state])) {
                throw new IllegalArgumentException("The " + what + " of state " + state + " is " + copy[state]);
            }
        }
        return copy;
    }

    /** The number of steps, if it is finite. */
    public OptionalInt horizon() {
        return horizon == 0 ? OptionalInt.empty() : OptionalInt.of(horizon);
    }

    /** The factor γ by which each step's reward counts less than the one before. */
    public double discount() {
        return discount;
    }

    /** Whether lower is better. */
    public boolean minimizes() {
        return minimizes;
    }

    /** Planners always maximise, and multiply rewards and results by this. */
    double sign() {
        return minimizes ? -1 : 1;
    }

    double @Nullable [] terminalValues() {
        return terminalValues;
    }

    double terminalValue(int state) {
        return terminalValues == null ? 0 : terminalValues[state];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Criterion that
                && horizon == that.horizon
                && Double.compare(discount, that.discount) == 0
                && minimizes == that.minimizes
                && Arrays.equals(terminalValues, that.terminalValues);
    }

    @Override
    public int hashCode() {
        return Objects.hash(horizon, discount, minimizes, Arrays.hashCode(terminalValues));
    }

    @Override
    public String toString() {
        String steps = horizon == 0 ? "" : "horizon " + horizon + (discount == 1 ? "" : ", ");
        return steps + (discount == 1 ? "" : "discount " + discount) + (minimizes ? ", minimised" : ", maximised");
    }
}
