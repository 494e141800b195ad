package org.bellvec.learning;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Interrupted;

/** The choices of a policy that a computed value rests on. An interrupt stops it before the episode, which is then not played. */
final class Decisions {
    private static final int INTS_EACH = 3;

    private final Model model;

    private final IntArrayList places = new IntArrayList();
    private final DoubleArrayList chances = new DoubleArrayList();

    Decisions(Model model) {
        this.model = model;
    }

    void clear() {
        places.clear();
        chances.clear();
    }

    /** Appends each action that the policy may take in a state. */
    void record(int step, int state, Policy policy) {
        Interrupted.check();
        int count = model.actionCount(step, state);
        if (count > 0 && policy.isDeterministic()) {
            add(step, state, policy.action(step, state), 1);
            return;
        }
        for (int slot = 0; slot < count; slot++) {
            int action = model.action(step, state, slot);
            double chance = policy.probability(step, state, action);
            if (chance > 0) {
                add(step, state, action, chance);
            }
        }
    }

    void recordAll(int horizon, Policy policy) {
        clear();
        for (int step = 0; step < horizon; step++) {
            for (int state = 0; state < model.states(); state++) {
                record(step, state, policy);
            }
        }
    }

    private void add(int step, int state, int action, double chance) {
        places.add(step);
        places.add(state);
        places.add(action);
        chances.add(chance);
    }

    int size() {
        return chances.size();
    }

    int action(int index) {
        return places.getInt(INTS_EACH * index + 2);
    }

    double chance(int index) {
        return chances.getDouble(index);
    }

    /** A state's recorded chances sum to 1, so a policy that matches them does nothing else there. */
    boolean agreeWith(Policy policy) {
        for (int i = 0; i < size(); i++) {
            Interrupted.check();
            if (policy.probability(places.getInt(INTS_EACH * i), places.getInt(INTS_EACH * i + 1), action(i))
                    != chance(i)) {
                return false;
            }
        }
        return true;
    }
}
