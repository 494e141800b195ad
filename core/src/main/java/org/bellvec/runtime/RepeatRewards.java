package org.bellvec.runtime;

/**
 * A reward function that lists some rows itself: those in which one next state pays several amounts, which a function of the next
 * state cannot say. The model's own row may have merged those outcomes.
 */
public interface RepeatRewards {
    /** Receives the outcomes of one row. */
    @FunctionalInterface
    interface Sink {
        void accept(int next, double probability, double reward, boolean done);
    }

    boolean lists(int step, int state, int action);

    /** For a row that it lists. */
    void forEachOutcome(int step, int state, int action, Sink sink);
}
