package org.bellvec.solver.bound;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.bellvec.numeric.Reals;
import org.bellvec.verify.Dyadic;
import org.bellvec.verify.Potential;
import org.jspecify.annotations.Nullable;

/** The two vectors that a proof rests on, with all their digits. They are worked out only if the checker is to see them. */
public record Bracket(Bound lower, Bound upper) {
    public static final Bracket NONE = new Bracket(_ -> null, _ -> null);
    public static final Bracket ZERO = new Bracket(_ -> Dyadic.ZERO, _ -> Dyadic.ZERO);

    /** One vector. It has null for a state of which nothing is known. */
    @FunctionalInterface
    public interface Bound {
        @Nullable
        Dyadic at(int state);

        static Bound of(Potential potential) {
            return state -> potential.has(state) ? potential.at(state) : null;
        }

        default Potential potential(int states) {
            @Nullable Dyadic[] all = new Dyadic[states];
            Arrays.setAll(all, this::at);
            return Potential.of(all);
        }
    }

    /** Takes over the arrays. */
    public static Bracket of(double[] lower, double[] upper) {
        return new Bracket(Bound.of(Potential.of(lower)), Bound.of(Potential.of(upper)));
    }

    /** Takes over the vectors. */
    public static Bracket of(Reals lower, Reals upper) {
        return new Bracket(
                state -> lower.get(state).exactly(), state -> upper.get(state).exactly());
    }

    /** For other states, given the one here that stands for each. */
    public Bracket through(IntUnaryOperator standIn) {
        return new Bracket(state -> lower.at(standIn.applyAsInt(state)), state -> upper.at(standIn.applyAsInt(state)));
    }
}
