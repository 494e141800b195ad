package org.bellvec.model;

/**
 * The bounds on the probabilities of an interval model. Find them with {@code model.unwrap(Intervals.class)}.
 *
 * <p>As a {@link Model}, an interval model is its centre: in each row, the distribution that lies the same share of the way up every
 * interval. That is what is sampled and copied, and what is solved under any criterion that is not robust.
 */
public interface Intervals {
    /**
     * Visits the outcomes of an action, in the order that they were given. At least one distribution fits their intervals.
     *
     * @throws IllegalArgumentException if the state lacks the action
     */
    void forEachInterval(int step, int state, int action, IntervalVisitor visitor);
}
