package org.bellvec.agents;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Patience;
import org.bellvec.simd.MomentKernels;
import org.bellvec.tabular.UnitScale;

/**
 * Backward induction on the transitions seen, before each episode, with a subclass's own Q. It costs H passes over them; a
 * state that was never acted in keeps the cap.
 */
abstract class ModelBasedAgent extends TabularAgent {
    /** In place of a slot: the state had not been acted in when the plan was made. */
    static final int UNPLANNED = -1;

    final Counts counts;
    final SeenRows[] seen;

    /** By step and state, with the value of an ended episode last. */
    final double[][] values;

    private final MomentKernels kernels;
    private final int[][] slots;
    private final boolean[][] met;
    private final int[] statesWithActions;
    private final EstimatedValues estimated;
    private final boolean canEnd;

    /** Q, by row, at the step being planned. */
    double[] q = {};

    /** Of each row's reward and next value, after {@link #estimate}. */
    double[] variances = {};

    /**
     * The highest value at the step after it, among the states that {@link #mayOccur} there and those never seen, but at most
     * the {@link #hope}.
     */
    double bestNext;

    long episodes;
    private int start;

    /** How many rows all layers have. */
    private long pairs;

    private double logEpisodes;
    private double[] rates = {};

    ModelBasedAgent(Parameters parameters, Task task, Counts preferred) {
        super(parameters, task);
        counts = Counts.of(parameters, world, preferred);
        kernels = Sweeper.resolve(task.options().kernels()).moments();
        Memory.requireHeap("The agent", (horizon + 1.0) * (13.0 * world.states() + 1024));
        seen = new SeenRows[counts.layers(horizon)];
        Arrays.setAll(seen, _ -> new SeenRows(scale.sigma(0) * scale.sigma(0)));
        slots = new int[horizon][world.states()];
        met = new boolean[horizon][world.states()];
        values = new double[horizon + 1][world.states() + 1];
        for (int step = 0; step < horizon; step++) {
            Arrays.fill(slots[step], UNPLANNED);
            Arrays.fill(values[step], scale.cap(step));
            values[step][world.states()] = scale.ended(step);
        }
        statesWithActions = new int[seen.length];
        Arrays.setAll(statesWithActions, step -> (int) IntStream.range(0, world.states())
                .filter(state -> world.actionCount(step, state) > 0)
                .count());
        canEnd = UnitScale.canEnd(world);
        estimated = new EstimatedValues(kernels, scale, counts, canEnd, horizon, world.states());
    }

    /** Writes {@link #q} of the rows that were tried. */
    abstract void evaluate(int step, SeenRows rows);

    /** Q of a row that was never tried. */
    double untried(int row) {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether a surprise could lead to this state. By default, if it has been met at this step. */
    boolean mayOccur(int step, int state) {
        return met[step][state];
    }

    /** The most that a surprise is hoped to lead to at this step. */
    double hope(int step) {
        return Confidence.hope(estimated.highest(step), episodes, pairs);
    }

    /** V of a state whose best action has this Q. */
    double clip(double best, double cap) {
        return best < cap ? best : cap;
    }

    @Override
    public void startEpisode(int state) {
        start = state;
        logEpisodes = Confidence.roughLog((double) ++episodes);
        bestNext = 0;
        for (SeenRows rows : seen) {
            if (q.length < rows.paddedRows()) {
                q = new double[2 * rows.paddedRows()];
                variances = new double[q.length];
                rates = new double[q.length];
            }
        }
        estimated.renewIfDue(episodes, seen, q, variances);
        Patience patience = new Patience();
        for (int step = horizon - 1; step >= 0; step--) {
            patience.spend(seen[counts.layer(step)].paddedRows());
            SeenRows rows = seen[counts.layer(step)];
            evaluate(step, rows);
            bestNext = Math.min(choose(step, rows), hope(step));
        }
    }

    /** Acts on the unclipped Q. Returns the highest value that a surprise could lead to. */
    private double choose(int step, SeenRows rows) {
        double cap = scale.cap(step);
        double ended = values[step][world.states()];
        double top = rows.states() < statesWithActions[counts.layer(step)] ? cap : canEnd ? ended : 0;
        double[] visits = rows.visits();
        double[] actionValues = q;
        for (int row = 0, left = rows.untried(); left > 0; row++) {
            if (visits[row] == 0) {
                actionValues[row] = untried(row);
                left--;
            }
        }
        int[] stepSlots = slots[step];
        double[] stepValues = values[step];
        for (int i = 0, end = 0; i < rows.states(); i++) {
            int first = end;
            end = rows.firstRow(i + 1);
            int best = 0;
            double highest = actionValues[first];
            for (int row = first + 1; row < end; row++) {
                double value = actionValues[row];
                if (value > highest) {
                    highest = value;
                    best = row - first;
                }
            }
            double value = clip(highest, cap);
            int state = rows.state(i);
            stepSlots[state] = best;
            stepValues[state] = value;
            if (value > top && mayOccur(step, state)) {
                top = value;
            }
        }
        return top;
    }

    /** Writes each row's sum of next values to {@link #q}, and that of their squares to {@link #variances}. */
    final void sum(int step, SeenRows rows) {
        rows.sum(kernels, values[step + 1], q, variances);
    }

    /** Writes r̂ + P̂V to {@link #q}, and {@link #variances}. Loops over rows have no branches, so that C2 vectorises them. */
    final void estimate(int step, SeenRows rows) {
        sum(step, rows);
        double[] shares = rows.shares();
        double[] rewards = rows.rewardMeans();
        double[] rewardVariances = rows.rewardVariances();
        double[] means = q;
        double[] spreads = variances;
        int count = rows.paddedRows();
        for (int row = 0; row < count; row++) {
            double future = means[row] * shares[row];
            // Only rounding can make it negative.
            spreads[row] = Math.abs(spreads[row] * shares[row] - future * future) + rewardVariances[row];
            means[row] = rewards[row] + future;
        }
    }

    /** Whether the step is the first to be planned on its counts. */
    final boolean opensLayer(int step) {
        return counts == Counts.PER_STEP || step == horizon - 1;
    }

    /** Each row's L/n. Steps that share their counts share these. */
    final double[] rates(int step, SeenRows rows, Confidence confidence) {
        double[] out = rates;
        if (opensLayer(step)) {
            double[] shares = rows.shares();
            double[] logVisits = rows.logVisits();
            double now = logEpisodes;
            int count = rows.paddedRows();
            for (int row = 0; row < count; row++) {
                out[row] = confidence.logTerm(now, logVisits[row]) * shares[row];
            }
        }
        return out;
    }

    /** The planned slot, or {@link #UNPLANNED}. */
    final int planned(int step, int state) {
        return slots[step][state];
    }

    @Override
    protected int slot(int step, int state) {
        return Math.max(0, planned(step, state));
    }

    @Override
    protected final void learn(int step, int state, int slot, double reward, int next) {
        met[step][state] = true;
        SeenRows rows = seen[counts.layer(step)];
        int actions = world.actionCount(step, state);
        int known = rows.states();
        rows.add(state, actions, slot, reward, next == END ? world.states() : next);
        if (rows.states() > known) {
            pairs += actions;
        }
    }

    /** The planned value of the latest start, in the world's units. */
    final double startValue() {
        return scale.worldValue(0, values[0][start]);
    }
}
