package org.bellvec.linear.factored;

import java.util.Arrays;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;

/** The end of a backup that finds one slot's values at a time: the best so far, or the one that the policy names. */
final class ActionChoice {
    private ActionChoice() {}

    static void begin(Sweep sweep, int from, int to) {
        Arrays.fill(sweep.out(), from, to, 0);
        if (sweep.mode() != Sweep.Mode.FIXED) {
            Arrays.fill(sweep.slots(), from, to, Block.NO_SLOT);
        }
    }

    /** Slots come in ascending order, and only for states that have them. */
    static void offer(Sweep sweep, int state, int slot, double value) {
        int[] slots = sweep.slots();
        if (sweep.mode() == Sweep.Mode.FIXED ? slots[state] == slot : slot == 0 || value > sweep.out()[state]) {
            sweep.out()[state] = value;
            slots[state] = slot;
        }
    }

    static void end(Sweep sweep, int from, int to) {
        if (sweep.mode().inPlace()) {
            System.arraycopy(sweep.out(), from, sweep.values(), from, to - from);
        }
    }
}
