package org.bellvec.planning;

import static org.bellvec.backup.RowFacts.ROUNDOFF;

import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Change;

/**
 * What one sweep proves about a discounted fixed point V*. With Δ = TV − V, V* lies between TV + γ/(1−γ)·min Δ and TV +
 * γ/(1−γ)·max Δ. The end of an episode counts as a state with Δ = 0.
 *
 * @param span max Δ − min Δ
 * @param shift what to add to TV to reach the middle of that interval
 * @param radius half its width
 * @param rounding what floating point adds to the radius
 * @param magnitude about the largest absolute value of the middle
 * @param noise the rounding error of the sweep itself
 */
record Certificate(double span, double shift, double radius, double rounding, double magnitude, double noise) {
    static Certificate of(Backup backup, double discount, Change change) {
        RowFacts facts = backup.facts();
        double low = lowestDelta(facts, change);
        double high = highestDelta(facts, change);
        double future = discount / (1 - discount);
        double shift = future * (low + high) / 2;
        double radius = future * (high - low) / 2;
        double magnitude = Math.max(Math.abs(change.lowestValue() + shift), Math.abs(change.highestValue() + shift));
        double after = change.largestValue();
        double noise = backup.error(after + change.largestDelta(), after);
        // The interval assumes rows that sum to 1 exactly. Stored rows leak a share of V* itself at each step.
        double leak = facts.sumError() * (magnitude + radius);
        double gap = (1 - discount) - facts.sumError();
        double rounding = gap > 0 ? (noise + leak) / gap : Double.POSITIVE_INFINITY;
        // Covers the arithmetic above, adding the shift, and averaging over the start.
        rounding = rounding * (1 + 8 * ROUNDOFF) + 16 * ROUNDOFF * (magnitude + radius + after);
        return new Certificate(high - low, shift, radius, rounding, magnitude, noise);
    }

    static double span(RowFacts facts, Change change) {
        return highestDelta(facts, change) - lowestDelta(facts, change);
    }

    private static double lowestDelta(RowFacts facts, Change change) {
        return facts.canEnd() ? Math.min(change.lowestDelta(), 0) : change.lowestDelta();
    }

    private static double highestDelta(RowFacts facts, Change change) {
        return facts.canEnd() ? Math.max(change.highestDelta(), 0) : change.highestDelta();
    }

    double errorBound() {
        return radius + rounding;
    }

    double tolerance(SolveOptions options) {
        return options.tolerance(Math.max(0, magnitude - errorBound()));
    }

    /** The span at which the tolerance would be proven with room to spare, or else the least worth aiming for. */
    double targetSpan(SolveOptions options) {
        return Math.max(radius == 0 ? 0 : span * tolerance(options) / radius / 4, noise / 4);
    }
}
