package org.bellvec.solver.chain.shortcut;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import org.bellvec.model.Model;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.operator.Bellman;

/** Searches forwards from a few states, to learn whether the ends of episodes can be far away. It reads a small part of the model. */
final class DepthProbe {
    private static final int SAMPLES = 16;

    /** A search may read one state in this many. */
    private static final int RARITY = 64;

    private static final int FEWEST_LEVELS = 7;

    private final Bellman bellman;
    private final int root;
    private final IntOpenHashSet seen = new IntOpenHashSet();
    private final IntArrayList found = new IntArrayList();
    private boolean ends;

    private DepthProbe(Bellman bellman, int root) {
        this.bellman = bellman;
        this.root = root;
    }

    /** The root counts as an end, unless it is −1. */
    static boolean mayBeDeep(Bellman bellman, int root) {
        DepthProbe probe = new DepthProbe(bellman, root);
        for (int sample = 0; sample < SAMPLES; sample++) {
            probe.seen.clear();
            probe.found.clear();
            probe.ends = false;
            probe.visit((int) ((sample + 0.5) / SAMPLES * bellman.states()), false);
            int levels = probe.search();
            if (!probe.ends && probe.isFull()) {
                // A search that spreads this fast would soon have been everywhere.
                return levels >= FEWEST_LEVELS;
            }
        }
        return false;
    }

    private int search() {
        Model model = bellman.model();
        int levels = 0;
        for (int at = 0, levelEnd = 0; at < found.size() && !ends && !isFull(); at++) {
            if (at == levelEnd) {
                levels++;
                levelEnd = found.size();
            }
            int state = found.getInt(at);
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                model.forEachTransition(
                        0, state, model.action(0, state, slot), (next, _, _, done) -> visit(next, done));
            }
        }
        return levels;
    }

    private void visit(int state, boolean done) {
        bellman.charge(Cost.LISTED);
        ends |= done || state == root;
        if (seen.add(state)) {
            found.add(state);
        }
    }

    private boolean isFull() {
        return found.size() >= bellman.states() / RARITY;
    }
}
