package org.bellvec.solver.operator;

import java.util.function.IntUnaryOperator;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Chunks;
import org.bellvec.simd.Block;

/** Translates between actions and slots. A slot is an action's index among those that its state has. */
public final class Slots {
    private Slots() {}

    /** The slot of the policy's action in each state. */
    public static int[] of(Model model, int step, Policy policy) {
        return fill(model, step, state -> Choices.slot(model, step, state, policy.action(step, state)));
    }

    /** Each state's lowest action. */
    public static int[] first(Model model, int step) {
        return fill(model, step, _ -> 0);
    }

    /** Asks for the slot of each state that is not terminal. */
    public static int[] fill(Model model, int step, IntUnaryOperator slotOf) {
        int[] slots = new int[Block.padded(model.states())];
        for (int state = 0; state < slots.length; state++) {
            boolean acts = state < model.states() && model.actionCount(step, state) > 0;
            slots[state] = acts ? slotOf.applyAsInt(state) : Block.NO_SLOT;
        }
        return slots;
    }

    /** Turns slots into the actions that they stand for, in place. */
    public static int[] toActions(Bellman bellman, int step, int[] slots) {
        if (!bellman.operator(step).layout().slotsAreActions()) {
            Model model = bellman.model();
            new Chunks(bellman.team(), bellman.states()).each((from, to) -> {
                for (int state = from; state < to; state++) {
                    slots[state] = slots[state] < 0 ? Policy.NO_ACTION : model.action(step, state, slots[state]);
                }
            });
        }
        return slots;
    }
}
