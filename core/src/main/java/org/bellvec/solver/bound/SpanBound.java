package org.bellvec.solver.bound;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;

/**
 * What one sweep proves about a discounted fixed point V* (MacQueen 1966, Porteus 1971). With Δ = TV − V, V* lies between TV + γ/(1−γ)·min Δ and TV +
 * γ/(1−γ)·max Δ. The end of an episode counts as a state with Δ = 0.
 *
 * @param span max Δ − min Δ
 * @param shift what to add to TV to reach the middle of that interval
 * @param radius half its width
 * @param rounding what floating point adds to the radius
 * @param magnitude about the largest absolute value of the middle
 * @param noise the rounding error of the sweep itself
 */
public record SpanBound(double span, double shift, double radius, double rounding, double magnitude, double noise) {
    public static SpanBound of(Backup backup, double discount, Change change) {
        double after = change.largestValue();
        double noise = backup.error(after + change.largestDelta(), after);
        RowFacts facts = backup.facts();

        double low = facts.lowestDelta(change);
        double high = facts.highestDelta(change);
        double future = discount / (1 - discount);
        double shift = future * (low + high) / 2;
        double radius = future * (high - low) / 2;
        double magnitude = Math.max(Math.abs(change.lowestValue() + shift), Math.abs(change.highestValue() + shift));
        // The interval assumes rows that sum to 1 exactly. Stored rows leak a share of V* itself at each step.
        double leak = facts.sumError() * (magnitude + radius);
        double gap = (1 - discount) - facts.sumError();
        double rounding = gap > 0 ? (noise + leak) / gap : Double.POSITIVE_INFINITY;
        // Covers the arithmetic above, adding the shift, and averaging over the start.
        rounding = rounding * (1 + 8 * ROUNDOFF) + 16 * ROUNDOFF * (magnitude + radius + after);
        return new SpanBound(high - low, shift, radius, rounding, magnitude, noise);
    }

    public double errorBound() {
        return radius + rounding;
    }

    public double allowed(Tolerance tolerance) {
        return tolerance.around(magnitude, errorBound());
    }

    /** The span at which the tolerance would be proven with room to spare, or else the least worth aiming for. */
    public double targetSpan(Tolerance tolerance) {
        return Math.max(radius == 0 ? 0 : span / radius * allowed(tolerance) / 2, noise / 4);
    }
}
