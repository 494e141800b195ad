package org.bellvec.planning.recipe;

import java.util.Objects;
import java.util.OptionalInt;
import org.bellvec.model.Policy;

/** A planner's policy. It takes over the planner's arrays, and holds no reference to the model. */
public final class ActionTable implements Policy {
    private final int states;
    private final int[][] actions;
    private final boolean stationary;

    public ActionTable(int states, int[] actions) {
        this.states = states;
        this.actions = new int[][] {actions};
        stationary = true;
    }

    public ActionTable(int states, int[][] actionsByStep) {
        this.states = states;
        actions = actionsByStep;
        stationary = false;
    }

    @Override
    public int action(int step, int state) {
        return actions[stationary ? 0 : Objects.checkIndex(step, actions.length)][Objects.checkIndex(state, states)];
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(actions.length);
    }
}
