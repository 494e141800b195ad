package org.bellvec.backup;

/** A model whose storage brings its own Bellman operator. Find it with {@code model.unwrap(OperatorSource.class)}. */
public interface OperatorSource {
    Operator operator(int step);

    /** Whether the operators are {@link RemoteOperator}s. Making one to find out could cost a pass over the rows. */
    default boolean isRemote() {
        return false;
    }
}
