package org.bellvec.verify;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The distribution that favours a row's outcomes in a given order, in exact arithmetic. Within intervals, and within an ℓ₁ ball,
 * that is the extreme one for any worths in that order (Givan, Leach and Dean 2000; Strehl and Littman 2008). As the manual says, a
 * remainder that is only the rounding of the given numbers counts as 0. The weights sum to about 1, and the caller scales them.
 */
final class Nature {
    private static final Dyadic DUST = Dyadic.of(0x1p-52);

    /** Halves of a ball's radius, with room for its rounding and that of the probabilities. */
    private static final Dyadic GENEROUS_HALF = Dyadic.of(0.5 + 0x1p-51);

    private Nature() {}

    static Dyadic[] choose(Question question, Row row, Comparator<Integer> favour) {
        int[] order = IntStream.range(0, row.size)
                .boxed()
                .sorted(favour)
                .mapToInt(outcome -> outcome)
                .toArray();
        Dyadic[] weights = new Dyadic[row.size];
        Arrays.setAll(weights, outcome -> Dyadic.of(row.lower[outcome]));
        if (question.ambiguity() == Question.Ambiguity.BALL) {
            move(Dyadic.of(question.radius()), order, weights);
        } else {
            fill(row, order, weights);
        }
        return weights;
    }

    private static void fill(Row row, int[] order, Dyadic[] weights) {
        Dyadic left = Arrays.stream(weights).reduce(Dyadic.ONE, Dyadic::minus);
        for (int position = 0; position < order.length && left.compareTo(DUST) > 0; position++) {
            int outcome = order[position];
            Dyadic more = left.min(Dyadic.of(row.upper[outcome]).minus(weights[outcome]));
            weights[outcome] = weights[outcome].plus(more);
            left = left.minus(more);
        }
    }

    private static void move(Dyadic radius, int[] order, Dyadic[] weights) {
        Dyadic scaled = radius.times(Arrays.stream(weights).reduce(Dyadic.ZERO, Dyadic::plus));
        Dyadic moved = Dyadic.ZERO;
        for (int position = order.length - 1; position > 0; position--) {
            Dyadic whole = weights[order[position]];
            boolean fits = moved.plus(whole).compareTo(scaled.times(GENEROUS_HALF)) <= 0;
            Dyadic taken =
                    fits ? whole : scaled.times(Dyadic.of(0.5)).minus(moved).max(Dyadic.ZERO);
            weights[order[position]] = whole.minus(taken);
            moved = moved.plus(taken);
        }
        weights[order[0]] = weights[order[0]].plus(moved);
    }
}
