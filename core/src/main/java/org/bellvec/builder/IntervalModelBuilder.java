package org.bellvec.builder;

import java.util.OptionalInt;
import org.bellvec.model.Intervals;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.storage.Frame;
import org.bellvec.storage.IntervalModel;
import org.bellvec.storage.IntervalTable;
import org.bellvec.storage.RowFaults;

/**
 * Builds a {@link Model} whose probabilities are known only to lie in {@link Intervals}. Calls may come in any order.
 *
 * <p>An action is available in a state once it has a transition there. Its lower bounds must sum to at most 1 and its upper bounds
 * to at least 1, within the row sum tolerance; otherwise {@link #build} throws {@link InvalidModelException}. A state without
 * transitions is terminal. A builder makes one model and is not thread-safe.
 */
public final class IntervalModelBuilder {
    private final ModelOptions options;
    private final IntervalTable table;
    private Frame frame;
    private int step = -1;
    private int steps;
    private boolean spent;

    private IntervalModelBuilder(int states, int actions, ModelOptions options) {
        this.options = options;
        frame = Frame.numbered(states, actions);
        table = new IntervalTable(new MemoryBudget(options.memoryLimit()));
    }

    /** A builder with the default options. */
    public static IntervalModelBuilder of(int states, int actions) {
        return of(states, actions, ModelOptions.defaults());
    }

    /** As {@link #of(int, int)}, with options. */
    public static IntervalModelBuilder of(int states, int actions, ModelOptions options) {
        return new IntervalModelBuilder(states, actions, options);
    }

    /** Names the states. Call it first, and errors use the names. */
    public IntervalModelBuilder stateLabels(Labels labels) {
        frame = frame.withStates(labels);
        return this;
    }

    /** Names the actions. Call it first, and errors use the names. */
    public IntervalModelBuilder actionLabels(Labels labels) {
        frame = frame.withActions(labels);
        return this;
    }

    /** Sets where episodes start. The default is state 0. */
    public IntervalModelBuilder start(StartDistribution start) {
        frame = frame.withStart(start);
        return this;
    }

    /** Names sets of states. */
    public IntervalModelBuilder stateSets(StateSets sets) {
        frame = frame.withSets(sets);
        return this;
    }

    /** Says whether the rewards are costs. They are kept as given, and a criterion must then be minimised. */
    public IntervalModelBuilder holdsCosts(boolean costs) {
        frame = frame.withCosts(costs);
        return this;
    }

    /** Makes the model differ by step, and applies the calls that follow to this step, counted from 0. */
    public IntervalModelBuilder step(int step) {
        if (step < 0 || step >= Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException("Step " + step + " is out of range");
        }
        this.step = step;
        steps = Math.max(steps, step + 1);
        return this;
    }

    /** Adds a transition with a probability from {@code lower} to {@code upper}, and the reward r(s,a,s′). */
    public IntervalModelBuilder transition(int state, int action, int next, double lower, double upper, double reward) {
        return add(state, action, next, lower, upper, reward, false);
    }

    /** Adds a transition that ends the episode: it pays its reward and nothing more, whatever {@code next} offers. */
    public IntervalModelBuilder ending(int state, int action, int next, double lower, double upper, double reward) {
        return add(state, action, next, lower, upper, reward, true);
    }

    private IntervalModelBuilder add(
            int state, int action, int next, double lower, double upper, double reward, boolean done) {
        requireUsable();
        frame.requirePair(state, action);
        RowFaults faults = (_, _, fault) -> frame.invalid(step, state, action, fault);
        faults.check(state, action, next, frame.states().size(), lower, reward);
        if (!(lower <= upper + Distributions.DUST && upper <= 1 + Distributions.DUST + options.rowSumTolerance())) {
            throw faults.invalid(
                    state,
                    action,
                    "the interval of the next state '" + frame.states().name(next) + "' is [" + lower + ", " + upper
                            + "], but it needs 0 <= lower <= upper <= 1");
        }
        double highest = Math.clamp(upper, 0, 1);
        table.add(Math.max(0, step), state, action, next, Math.clamp(lower, 0, highest), highest, reward, done);
        return this;
    }

    /** Checks the rows and returns the model. */
    public Model build() {
        requireUsable();
        spent = true;
        return new IntervalModel(frame, steps == 0 ? OptionalInt.empty() : OptionalInt.of(steps), table, options);
    }

    private void requireUsable() {
        if (spent) {
            throw new IllegalStateException("This builder has already built its model, or failed to");
        }
    }
}
