package org.bellvec.structured.events;

import static org.bellvec.structured.events.EventTable.BLOCK;

import java.util.Arrays;
import org.bellvec.simd.Blas;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Index;

/**
 * Finds Q(s,a) = r(s,a) + γ·(v(s) + Σ rate/Λ·(v(s′) − v(s))) on one thread. Each term belongs to one group of parts of the action, so each
 * group's best option is found by itself.
 */
final class EventBackup {
    private final EventTable table;
    private final int name;
    private final AllowedActions allowed;

    /** By state of the block: what an option adds, and what the group's best or chosen one does. */
    private final double[] sums = new double[BLOCK];

    private final double[] best = new double[BLOCK];
    private final int[] options = new int[BLOCK];
    private final int[] actions = new int[BLOCK];
    private int first;
    private int rows;

    EventBackup(EventTable table, int name) {
        this.table = table;
        this.name = name;
        allowed = table.statement.allowed();
    }

    void backUp(int block, Sweep sweep) {
        first = block * BLOCK;
        rows = table.rows(block);
        boolean fixed = sweep.mode() == Sweep.Mode.FIXED;
        Arrays.fill(sweep.out(), first, first + rows, 0);
        Blas.addScaled(sweep.out(), sweep.discount(), sweep.values(), first, first + rows);
        Arrays.fill(actions, 0);
        if (fixed) {
            findActions(sweep.slots());
        }
        for (int index = 0; index < table.groups.size(); index++) {
            Group group = table.groups.get(index);
            Option[] own = table.options[block][index];
            if (own.length == 1) {
                sum(own[0], sweep, best);
            } else if (fixed) {
                follow(own, group, sweep);
            } else {
                choose(own, group, sweep);
            }
            addBest(sweep.out());
        }
        if (!fixed) {
            findSlots(sweep.slots());
        }
        clearIdle(sweep.slots(), sweep.out());
    }

    private void findActions(int[] slots) {
        for (int row = 0; row < rows; row++) {
            actions[row] = slots[first + row] == Block.NO_SLOT ? 0 : allowed.action(0, first + row, slots[first + row]);
        }
    }

    private void findSlots(int[] slots) {
        for (int row = 0; row < rows; row++) {
            slots[first + row] = allowed.slot(0, first + row, actions[row]);
        }
    }

    private void clearIdle(int[] slots, double[] out) {
        for (int state = first; state < first + rows; state++) {
            out[state] = slots[state] == Block.NO_SLOT ? 0 : out[state];
        }
    }

    private void addBest(double[] out) {
        for (int row = 0; row < rows; row++) {
            out[first + row] += best[row];
        }
    }

    private void choose(Option[] own, Group group, Sweep sweep) {
        Arrays.fill(best, Double.NEGATIVE_INFINITY);
        for (int option = 0; option < own.length; option++) {
            sum(own[option], sweep, sums);
            compare(option);
        }
        Index.addStrides(options, group.stride(), rows, actions);
    }

    private void compare(int option) {
        for (int row = 0; row < rows; row++) {
            if (sums[row] > best[row]) {
                best[row] = sums[row];
                options[row] = option;
            }
        }
    }

    private void follow(Option[] own, Group group, Sweep sweep) {
        double[] values = sweep.values();
        double pace = sweep.discount() / table.uniformRate;
        for (int row = 0; row < rows; row++) {
            Option option = own[group.optionOf(actions[row])];
            double sum = 0;
            for (Option.Move move : option.moves()) {
                sum = Fma.of(move.rates()[row], values[move.targets()[row]] - values[first + row], sum);
            }
            best[row] = Fma.of(pace, sum, sweep.rewardScale() * option.rewards()[name][row]);
        }
    }

    private void sum(Option option, Sweep sweep, double[] into) {
        Arrays.fill(into, 0);
        for (Option.Move move : option.moves()) {
            addMove(move.targets(), move.rates(), sweep.values(), into);
        }
        addRewards(sweep.discount() / table.uniformRate, sweep.rewardScale(), option.rewards()[name], into);
    }

    private void addMove(int[] targets, double[] rates, double[] values, double[] into) {
        for (int row = 0; row < rows; row++) {
            into[row] = Fma.of(rates[row], values[targets[row]] - values[first + row], into[row]);
        }
    }

    private void addRewards(double pace, double scale, double[] rewards, double[] into) {
        for (int row = 0; row < rows; row++) {
            into[row] = Fma.of(pace, into[row], scale * rewards[row]);
        }
    }
}
