package org.bellvec.model;

/** Receives the outcomes of one (state, action) whose probabilities are known only to lie in intervals. */
@FunctionalInterface
public interface IntervalVisitor {
    /**
     * Receives one outcome. A successor may come more than once, each time with an interval of its own.
     *
     * @param done whether the episode ends on this transition, so that nothing is earned after its reward
     */
    void visit(int next, double lower, double upper, double reward, boolean done);
}
