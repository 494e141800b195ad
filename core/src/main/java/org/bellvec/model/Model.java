package org.bellvec.model;

import java.util.OptionalInt;
import org.bellvec.runtime.CompensatedSum;

/**
 * A finite Markov decision process whose probabilities are known. Immutable and safe to share between threads.
 *
 * <p>Each state has its own subset of the actions. A state with none is terminal and has value 0. A stationary model
 * ignores the {@code step} arguments. Get one from {@link ModelBuilder}, from {@link ModelArrays}, from a file or from the
 * catalog; or implement {@link #states}, {@link #actions} and {@link #forEachTransition} yourself.
 */
public interface Model extends AutoCloseable {
    /** The number of states. */
    int states();

    /** The number of distinct actions, over all states. */
    int actions();

    /**
     * Visits the outcomes of an action, in a fixed but unspecified order.
     *
     * @throws IllegalArgumentException if the state lacks the action
     */
    void forEachTransition(int step, int state, int action, TransitionVisitor visitor);

    /** How many steps a model that differs by step covers; empty if it is stationary. */
    default OptionalInt steps() {
        return OptionalInt.empty();
    }

    /** How many actions the state has. By default, all. */
    default int actionCount(int step, int state) {
        return actions();
    }

    /** One of the state's actions. They ascend as {@code index} runs from 0 to {@code actionCount − 1}. */
    default int action(int step, int state, int index) {
        return index;
    }

    /** The index at which {@link #action} gives this action, or a negative number if the state lacks it. */
    default int indexOfAction(int step, int state, int action) {
        int low = 0;
        int high = actionCount(step, state) - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int found = action(step, state, middle);
            if (found == action) {
                return middle;
            }
            if (found < action) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -1;
    }

    /** The expected reward r(s,a). */
    default double reward(int step, int state, int action) {
        CompensatedSum sum = new CompensatedSum();
        forEachTransition(step, state, action, (next, probability, reward, done) -> sum.add(probability * reward));
        return sum.value();
    }

    /** Where episodes start. By default, in state 0. */
    default StartDistribution start() {
        return StartDistribution.unspecified();
    }

    /** The names of the states. By default, their numbers. */
    default Labels stateLabels() {
        return Labels.numbered(states());
    }

    /** The names of the actions. By default, their numbers. */
    default Labels actionLabels() {
        return Labels.numbered(actions());
    }

    /** Named sets of states, such as a model checker's {@code goal}. By default, none. */
    default StateSets stateSets() {
        return StateSets.none();
    }

    /** Whether the rewards are costs, which planners refuse to maximise. */
    default boolean holdsCosts() {
        return false;
    }

    /** Sizes and ranges. A model that the library built knows them; any other is read once through on each call. */
    default ModelSummary summary() {
        try (Model packed = ModelBuilder.copyOf(this, ModelOptions.defaults())) {
            return packed.summary();
        }
    }

    /** This model with another start. The two share their storage, so closing one closes both. */
    default Model withStart(StartDistribution start) {
        return new RestartedModel(this, start);
    }

    /**
     * Frees the model's memory now, and not when it is collected. Reading its transitions afterwards throws
     * {@link IllegalStateException}.
     */
    @Override
    default void close() {}
}
