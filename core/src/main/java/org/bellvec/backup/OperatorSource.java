package org.bellvec.backup;

import org.jspecify.annotations.Nullable;

/** A model whose storage may bring its own Bellman operator. */
public interface OperatorSource {
    /** The operator of a step, or null if the model can only list its transitions. */
    @Nullable
    Operator operator(int step);
}
