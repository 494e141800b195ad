package org.bellvec.storage;

import java.util.OptionalDouble;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;

/** All of a model but its rows. */
public record Frame(
        Labels states,
        Labels actions,
        StartDistribution start,
        StateSets sets,
        boolean holdsCosts,
        OptionalDouble uniformRate) {
    /** In discrete time. */
    public Frame(Labels states, Labels actions, StartDistribution start, StateSets sets, boolean holdsCosts) {
        this(states, actions, start, sets, holdsCosts, OptionalDouble.empty());
    }

    /** Checks that the start and the sets are among the states. */
    public Frame {
        Require.startState(start.stateAt(start.size() - 1), states.size());
        for (String name : sets.names()) {
            int last = sets.get(name).length() - 1;
            if (last >= states.size()) {
                throw new IllegalArgumentException(
                        "The set '" + name + "' holds state " + last + ", but there are " + states.size() + " states");
            }
        }
    }

    public static Frame numbered(int states, int actions) {
        if (states < 1 || states > Memory.LONGEST_ARRAY || actions < 1) {
            throw new IllegalArgumentException("A model needs from 1 to " + Memory.LONGEST_ARRAY
                    + " states and at least 1 action, not " + states + " and " + actions);
        }
        return new Frame(
                Labels.numbered(states),
                Labels.numbered(actions),
                StartDistribution.unspecified(),
                StateSets.none(),
                false);
    }

    public static Frame of(Model model) {
        return numbered(model.states(), model.actions())
                .withStates(model.stateLabels())
                .withActions(model.actionLabels())
                .withStart(model.start())
                .withSets(model.stateSets())
                .withCosts(model.holdsCosts())
                .withUniformRate(model.uniformRate());
    }

    public Frame withStates(Labels labels) {
        return new Frame(sized(labels, states, "states"), actions, start, sets, holdsCosts, uniformRate);
    }

    public Frame withActions(Labels labels) {
        return new Frame(states, sized(labels, actions, "actions"), start, sets, holdsCosts, uniformRate);
    }

    private static Labels sized(Labels labels, Labels old, String what) {
        if (labels.size() != old.size()) {
            throw new IllegalArgumentException("There are " + labels.size() + " labels for " + old.size() + " " + what);
        }
        return labels;
    }

    public Frame withStart(StartDistribution other) {
        return new Frame(states, actions, other, sets, holdsCosts, uniformRate);
    }

    public Frame withSets(StateSets other) {
        return new Frame(states, actions, start, other, holdsCosts, uniformRate);
    }

    public Frame withCosts(boolean costs) {
        return new Frame(states, actions, start, sets, costs, uniformRate);
    }

    public Frame withUniformRate(OptionalDouble rate) {
        return new Frame(states, actions, start, sets, holdsCosts, rate);
    }

    /** Names a row in a message. A negative action stands for the whole state, and a negative step for every step. */
    public String place(int step, int state, int action) {
        return "State '" + states.name(state) + "'"
                + (action < 0 ? "" : ", action '" + actions.name(action) + "'")
                + (step < 0 ? "" : ", in step " + (step + 1) + " (counted from 1)");
    }

    /** The exception for a row at fault, with the step as in {@link #place}. */
    public InvalidModelException invalid(int step, int state, int action, String fault) {
        return new InvalidModelException(place(step, state, action) + ": " + fault, Math.max(0, step), state, action);
    }

    public void requirePair(int state, int action) {
        if (state < 0 || state >= states.size() || action < 0 || action >= actions.size()) {
            throw new IllegalArgumentException("State " + state + ", action " + action + " is outside the model's "
                    + states.size() + " states and " + actions.size() + " actions");
        }
    }
}
