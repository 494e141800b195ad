package org.bellvec.model;

/** Receives the outcomes of one (state, action). */
@FunctionalInterface
public interface TransitionVisitor {
    /**
     * Receives one outcome. A successor may come more than once, with different rewards.
     *
     * @param done whether the episode ends on this transition, so that nothing is earned after its reward
     */
    void visit(int next, double probability, double reward, boolean done);
}
