package org.bellvec.io.npz;

import org.bellvec.model.TransitionVisitor;
import org.bellvec.storage.RowFeed;

/** The row of probabilities of each pair in a {@link PairTable}. An instance serves one thread. */
@FunctionalInterface
interface PairRows {
    void visit(int pair, double reward, TransitionVisitor visitor);

    /** Whether the row is one that {@link RowFeed#visitAll} may take. */
    default boolean isPlain(int pair) {
        return false;
    }

    /** For a plain row. */
    default void visitAll(int pair, double reward, RowFeed feed) {
        visit(pair, reward, feed);
    }
}
