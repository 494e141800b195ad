package org.bellvec.backup;

/** A model whose storage brings its own Bellman operator. Find it with {@code model.unwrap(OperatorSource.class)}. */
public interface OperatorSource {
    Operator operator(int step);
}
