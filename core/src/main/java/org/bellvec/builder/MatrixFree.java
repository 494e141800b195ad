package org.bellvec.builder;

import java.util.Objects;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionFunction;
import org.bellvec.storage.Frame;
import org.bellvec.storage.MatrixFreeModel;

/**
 * Models that are never stored: a function lists each row whenever it is needed.
 *
 * <p>The discounted and finite-horizon planners solve one in O(S) memory, with the same bounds as any other. Each sweep
 * calls the function for every pair, so where the model fits in memory, {@link ModelBuilder#copyOf} is several times faster.
 * The model's first use reads it once through, and throws {@link InvalidModelException} for a bad row. Thread-safe.
 */
public final class MatrixFree {
    private MatrixFree() {}

    /** A stationary model that starts in state 0. It is checked on the thread that first uses it. */
    public static Model of(int states, int actions, TransitionFunction function) {
        return of(states, actions, function, ModelOptions.defaults().withThreads(1));
    }

    /** As {@link #of(int, int, TransitionFunction)}, with options. */
    public static Model of(int states, int actions, TransitionFunction function, ModelOptions options) {
        Objects.requireNonNull(function);
        return new MatrixFreeModel(Frame.numbered(states, actions), () -> function, options);
    }
}
