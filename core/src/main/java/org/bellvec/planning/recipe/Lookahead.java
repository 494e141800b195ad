package org.bellvec.planning.recipe;

import java.util.function.IntToDoubleFunction;
import org.bellvec.model.Model;
import org.bellvec.runtime.CompensatedSum;

/** One row's expectation, for results that are wanted a pair at a time. */
public final class Lookahead {
    private Lookahead() {}

    /** (P·value)(s,a). A transition that ends the episode contributes nothing. */
    public static double expect(Model model, int step, int state, int action, IntToDoubleFunction value) {
        CompensatedSum sum = new CompensatedSum();
        model.forEachTransition(step, state, action, (next, probability, reward, done) -> {
            if (!done && probability > 0) {
                sum.add(probability * value.applyAsDouble(next));
            }
        });
        return sum.value();
    }
}
