package org.bellvec.agents;

import static org.bellvec.simd.Block.SLICE;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Patience;
import org.bellvec.simd.Bonus;
import org.bellvec.simd.CountedRows;
import org.bellvec.simd.OptimisticKernels;
import org.bellvec.tabular.UnitScale;

/**
 * Backward induction on the transitions seen, before each episode, with a subclass's own {@link Bonus}. It costs at most H passes over them; a
 * state that needs no backup keeps the cap.
 */
abstract class ModelBasedAgent extends TabularAgent {
    final Counts counts;
    final SeenRows[] seen;
    final Bonus bonus = new Bonus();

    /** By place, at the step after the one being planned. */
    double[] later = new double[SLICE];

    /** The highest of those, among the states that {@link #mayOccur} there and those never seen, but at most the {@link #hope}. */
    double bestNext;

    long episodes;
    final boolean lazy;

    private final OptimisticKernels kernels;
    private final Patience patience = new Patience();
    private final boolean triesAll;
    private final boolean canEnd;
    private final EstimatedValues estimated;

    /** By step, and then by place. */
    private final double[][] slots;

    private final boolean[][] met;

    /** By step: the cap, and the value of an ended episode. */
    private final double[] caps;

    private final double[] endings;

    /** By layer: how many states with actions have never been acted in. */
    private final int[] strangers;

    private double[] values = new double[SLICE];
    private double startValue;
    private double hopedShare;
    private long plans;
    private boolean planned;

    /** How many rows the states that were acted in have, in all layers. */
    private long pairs;

    /** An agent that tries all actions values an untried one at +∞, and clips values at the cap. */
    ModelBasedAgent(Parameters parameters, Task task, Counts preferred, double weight, boolean triesAll) {
        super(parameters, task);
        this.triesAll = triesAll;
        lazy = Replan.isLazy(parameters);
        counts = Counts.of(parameters, world, preferred);
        kernels = Sweeper.resolve(task.options().kernels()).optimistic();
        requireRoom(counts.layers(horizon));
        seen = new SeenRows[counts.layers(horizon)];
        Arrays.setAll(seen, _ -> new SeenRows(world.states(), scale.sigma(0) * scale.sigma(0), weight, triesAll));
        slots = new double[horizon][SLICE];
        met = new boolean[horizon][SLICE];
        caps = IntStream.range(0, horizon).mapToDouble(scale::cap).toArray();
        endings = IntStream.range(0, horizon).mapToDouble(scale::ended).toArray();
        strangers = new int[seen.length];
        Arrays.setAll(strangers, step -> (int) IntStream.range(0, world.states())
                .filter(state -> world.actionCount(step, state) > 0)
                .count());
        canEnd = UnitScale.canEnd(world);
        startValue = caps[0];
        estimated = new EstimatedValues(kernels, endings, counts, canEnd);
    }

    /** Readies the {@link #bonus} for a step, and returns whether the rows must then be {@link #renew renewed}. */
    boolean prepare(int step) {
        return counts == Counts.PER_STEP || step == horizon - 1;
    }

    /** Readies some rows that are about to be backed up. */
    void renew(CountedRows rows) {
        bonus.applyTo(rows);
    }

    /** Whether a surprise could lead to the state at this place. By default, if it has been met at this step. */
    boolean mayOccur(int step, int place) {
        return met[step][place];
    }

    /** The most that a surprise is hoped to lead to at this step. */
    double hope(int step) {
        return Confidence.hope(estimated.highest(step), hopedShare);
    }

    @Override
    public void startEpisode(int state) {
        bonus.logEpisodes = Confidence.roughLog((double) ++episodes);
        if (!lazy || !planned || hasDoubled()) {
            plan();
        }
        int place = seen[0].placeOf(state);
        startValue = seen[0].opening(place) == SeenRows.UNPLANNED ? caps[0] : later[place];
    }

    private boolean hasDoubled() {
        for (SeenRows rows : seen) {
            if (rows.hasDoubled()) {
                return true;
            }
        }
        return false;
    }

    private void plan() {
        // An interrupt can leave half a plan.
        planned = false;
        plans++;
        hopedShare = Confidence.hopedShare(episodes, pairs);
        bestNext = 0;
        for (SeenRows rows : seen) {
            rows.settle();
        }
        estimated.renewIfDue(episodes, seen, later, values, slots);
        Arrays.fill(later, 0);
        patience.renew();
        for (int step = horizon - 1; step >= 0; step--) {
            SeenRows rows = seen[counts.layer(step)];
            patience.spend(rows.end());
            bonus.best = 1 + bestNext;
            planStep(step, rows, prepare(step));
            double surprise = highestSurprise(step, rows);
            double hope = hope(step);
            bestNext = surprise < hope ? surprise : hope;
            double[] spare = later;
            later = values;
            values = spare;
        }
        planned = true;
    }

    /** It acts on the unclipped Q. */
    private void planStep(int step, SeenRows rows, boolean renews) {
        IntArrayList slices = rows.backedUp();
        if ((slices.size() + 1) * SLICE < rows.end()) {
            Arrays.fill(values, SLICE, rows.end(), caps[step]);
        }
        values[SeenRows.ENDED] = endings[step];
        bonus.highestValue = triesAll ? caps[step] : Double.POSITIVE_INFINITY;
        if (renews) {
            renewAll(rows);
        }
        for (int i = 0; i != slices.size(); i++) {
            int slice = slices.getInt(i);
            kernels.backUp(rows.slice(slice), bonus, later, values, slots[step], slice * SLICE);
        }
    }

    private void renewAll(SeenRows rows) {
        for (int i = 0; i < rows.backedUp().size(); i++) {
            for (CountedRows group : rows.slice(rows.backedUp().getInt(i))) {
                renew(group);
            }
        }
    }

    private double highestSurprise(int step, SeenRows rows) {
        if (strangers[counts.layer(step)] > 0) {
            return caps[step];
        }
        double top = canEnd ? endings[step] : 0;
        for (int place = SLICE, end = rows.end(); place != end; place++) {
            if (values[place] > top && mayOccur(step, place)) {
                top = values[place];
            }
        }
        return top;
    }

    /** The planned slot, or {@link SeenRows#UNPLANNED}. */
    final int planned(int step, int state) {
        SeenRows rows = seen[counts.layer(step)];
        int place = rows.placeOf(state);
        return rows.opening(place) == SeenRows.BACKED_UP ? (int) slots[step][place] : rows.opening(place);
    }

    @Override
    protected int slot(int step, int state) {
        return Math.max(0, planned(step, state));
    }

    @Override
    protected final void learn(int step, int state, int slot, double reward, int next) {
        int place = meet(step, state);
        met[step][place] = true;
        boolean last = next == END || (counts == Counts.PER_STEP && step + 1 == horizon);
        if (seen[counts.layer(step)].add(place, slot, reward, last ? SeenRows.ENDED : meet(step + 1, next))) {
            strangers[counts.layer(step)]--;
            pairs += world.actionCount(step, state);
        }
    }

    /** The state's place, which it is given if it has none. */
    private int meet(int step, int state) {
        int place = seen[counts.layer(step)].placeOf(state);
        return place != SeenRows.ENDED ? place : admit(counts.layer(step), state);
    }

    private int admit(int layer, int state) {
        SeenRows rows = seen[layer];
        int place = rows.admit(state, world.actionCount(layer, state));
        if (slots[layer].length < rows.capacity()) {
            int end = counts == Counts.POOLED ? horizon : layer + 1;
            Memory.requireHeap("The agent's plan", 9.0 * (end - layer) * rows.capacity());
            for (int step = layer; step < end; step++) {
                slots[step] = Arrays.copyOf(slots[step], rows.capacity());
                met[step] = Arrays.copyOf(met[step], rows.capacity());
            }
            // Until a lazy agent plans again, these are its first step's values.
            later = Arrays.copyOf(later, Math.max(later.length, rows.capacity()));
            values = new double[later.length];
        }
        return place;
    }

    /** The optimistic value of the latest start, and if it is lazy, the number of plans. */
    @Override
    public Map<String, Double> diagnostics() {
        return lazy
                ? Map.of("optimisticValue", startValue(), "plans", (double) plans)
                : Map.of("optimisticValue", startValue());
    }

    /** The planned value of the latest start, in the world's units. */
    final double startValue() {
        return scale.worldValue(0, startValue);
    }
}
