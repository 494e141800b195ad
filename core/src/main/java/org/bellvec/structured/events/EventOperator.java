package org.bellvec.structured.events;

import static org.bellvec.structured.events.EventTable.BLOCK;

import java.util.Arrays;
import org.bellvec.backup.Layout;
import org.bellvec.backup.ListedRows;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Model;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.AllowedActions;

/**
 * The backup of a problem in continuous time, Q(s,a) = r(s,a) + γ·(v(s) + Σ rate/Λ·(v(s′) − v(s))). Each term belongs to one group of
 * parts of the action, so each group's best option is found by itself.
 */
final class EventOperator implements Operator {
    private final EventTable table;
    private final int name;
    private final RowFacts facts;
    private final Model model;
    private final AllowedActions allowed;

    private static final class Worker {
        final double[] sums = new double[BLOCK];
        final double[] best = new double[BLOCK];
        final int[] options = new int[BLOCK];
        final int[] actions = new int[BLOCK];
    }

    /** The model lists the same rows. */
    EventOperator(EventTable table, int name, RowFacts facts, Model model) {
        this.table = table;
        this.name = name;
        this.facts = facts;
        this.model = model;
        allowed = table.statement.allowed();
    }

    @Override
    public int blocks() {
        return table.options.length;
    }

    @Override
    public int firstState(int block) {
        return (int) Math.min((long) block * BLOCK, Block.padded(model.states()));
    }

    @Override
    public long work() {
        return (long) (Cost.INDEXED * (double) table.moves);
    }

    /** About what a sweep under a policy takes. */
    @Override
    public long sharedWork() {
        return Math.min(work(), (long) (Cost.INDEXED * model.states() * (table.longestRow + table.groups.size())));
    }

    @Override
    public RowFacts facts() {
        return facts;
    }

    @Override
    public boolean hasEndings() {
        return false;
    }

    @Override
    public long fingerprint() {
        return table.fingerprint(name);
    }

    @Override
    public Layout layout() {
        return Layout.of(allowed.slotsAreActions(), false);
    }

    @Override
    public PolicyRows underPolicy(long spareBytes) {
        return ListedRows.of(this, model, spareBytes);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Worker worker = scratch.local(table, Worker.class, Worker::new);
        int first = block * BLOCK;
        int rows = table.rows(block);
        boolean fixed = sweep.mode() == Sweep.Mode.FIXED;
        int[] slots = sweep.slots();
        double[] out = sweep.out();
        for (int row = 0, state = first; row < rows; row++, state++) {
            out[state] = sweep.discount() * sweep.values()[state];
            worker.actions[row] = fixed && slots[state] != Block.NO_SLOT ? allowed.action(0, state, slots[state]) : 0;
        }
        for (int group = 0; group < table.groups.size(); group++) {
            if (fixed) {
                follow(table.options[block][group], table.groups.get(group), first, rows, sweep, worker);
            } else {
                choose(table.options[block][group], table.groups.get(group), first, rows, sweep, worker);
            }
        }
        for (int row = 0, state = first; row < rows; row++, state++) {
            if (!fixed) {
                slots[state] = allowed.slot(0, state, worker.actions[row]);
            }
            out[state] = slots[state] == Block.NO_SLOT ? 0 : out[state];
        }
    }

    private void choose(Option[] options, Group group, int first, int rows, Sweep sweep, Worker worker) {
        Arrays.fill(worker.best, Double.NEGATIVE_INFINITY);
        for (int option = 0; option < options.length; option++) {
            sum(options[option], first, rows, sweep, worker.sums);
            for (int row = 0; row < rows; row++) {
                if (worker.sums[row] > worker.best[row]) {
                    worker.best[row] = worker.sums[row];
                    worker.options[row] = option;
                }
            }
        }
        double[] out = sweep.out();
        for (int row = 0; row < rows; row++) {
            out[first + row] += worker.best[row];
            worker.actions[row] += worker.options[row] * group.stride();
        }
    }

    private void follow(Option[] options, Group group, int first, int rows, Sweep sweep, Worker worker) {
        double[] values = sweep.values();
        double pace = sweep.discount() / table.uniformRate;
        if (options.length == 1) {
            sum(options[0], first, rows, sweep, worker.sums);
        }
        for (int row = 0; options.length > 1 && row < rows; row++) {
            Option option = options[group.optionOf(worker.actions[row])];
            double sum = 0;
            for (Option.Move move : option.moves()) {
                sum = Fma.of(move.rates()[row], values[move.targets()[row]] - values[first + row], sum);
            }
            worker.sums[row] = Fma.of(pace, sum, sweep.rewardScale() * option.rewards()[name][row]);
        }
        double[] out = sweep.out();
        for (int row = 0; row < rows; row++) {
            out[first + row] += worker.sums[row];
        }
    }

    /** What the option adds to each state's backup. */
    private void sum(Option option, int first, int rows, Sweep sweep, double[] sums) {
        double[] values = sweep.values();
        Arrays.fill(sums, 0);
        for (Option.Move move : option.moves()) {
            int[] targets = move.targets();
            double[] rates = move.rates();
            for (int row = 0; row < rows; row++) {
                sums[row] = Fma.of(rates[row], values[targets[row]] - values[first + row], sums[row]);
            }
        }
        double pace = sweep.discount() / table.uniformRate;
        double scale = sweep.rewardScale();
        double[] rewards = option.rewards()[name];
        for (int row = 0; row < rows; row++) {
            sums[row] = Fma.of(pace, sums[row], scale * rewards[row]);
        }
    }
}
