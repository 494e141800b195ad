package org.bellvec.linear;

import org.bellvec.model.Features;

/**
 * {@link Features} of states of your own type. It must give the same vector every time.
 *
 * @param <S> the type of the states
 */
public interface TypedFeatures<S> {
    /** The length d of each vector. */
    int dimension();

    /** Writes all d entries of a pair's vector to {@code out}, zeros included. */
    void write(int step, S state, int action, double[] out);
}
