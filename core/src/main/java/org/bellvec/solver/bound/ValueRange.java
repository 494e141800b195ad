package org.bellvec.solver.bound;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.bellvec.backup.RowFacts;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.verify.Dyadic;
import org.jspecify.annotations.Nullable;

/** What the rewards alone allow any policy's values to be. After an early stop it can say more than a sweep. */
public record ValueRange(double lowest, double highest) {
    public static final ValueRange ANY = new ValueRange(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);

    public static ValueRange discounted(Bellman bellman) {
        RowFacts facts = bellman.operator(0).facts();
        double gap = (1 - bellman.discount()) - facts.sumError();
        if (gap <= 0) {
            return ANY;
        }
        // The subtraction above loses up to one rounding of 1 − γ, which is large beside a small gap.
        double steps = (1 + facts.relativeError() + 2 * ROUNDOFF * (1 - bellman.discount()) / gap) / gap;
        double first = bellman.sign() * facts.lowestReward();
        double second = bellman.sign() * facts.highestReward();
        return new ValueRange(
                Math.min(0, Math.min(first, second)) * steps, Math.max(0, Math.max(first, second)) * steps);
    }

    public boolean isFinite() {
        return Double.isFinite(highest - lowest);
    }

    /** The nearest value in the range, which is no further from the true one. */
    public double clamp(double value) {
        return Math.clamp(value, lowest, highest);
    }

    /**
     * Moves the values of these states to the middle of what the range and their error bound both allow, and returns the bound
     * that then holds.
     */
    public double narrow(double[] values, IntStream states, double error) {
        if (!isFinite()) {
            return error;
        }
        double[] widest = {0};
        states.forEach(state -> {
            double low = Math.max(lowest, Math.nextDown(values[state] - error));
            double high = Math.min(highest, Math.nextUp(values[state] + error));
            values[state] = low / 2 + high / 2;
            // The last term covers the midpoint's rounding, and averaging over the start.
            widest[0] = Math.max(widest[0], (high - low) / 2 + 8 * ROUNDOFF * Math.max(-low, high));
        });
        return widest[0];
    }

    /** The ends of the range pass every test that a bracket must, so the nearer of the two does. */
    public Bracket narrow(Bracket bracket) {
        return new Bracket(
                state -> nearer(bracket.lower().at(state), lowest, Dyadic::max),
                state -> nearer(bracket.upper().at(state), highest, Dyadic::min));
    }

    private static @Nullable Dyadic nearer(@Nullable Dyadic bound, double end, BinaryOperator<Dyadic> choice) {
        if (!Double.isFinite(end)) {
            return bound;
        }
        return bound == null ? Dyadic.of(end) : choice.apply(bound, Dyadic.of(end));
    }

    public double width() {
        return Math.nextUp(highest - lowest);
    }
}
