package org.bellvec.structured.elimination;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.expectation.Rewards;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.table.Table;
import org.bellvec.structured.tensor.Buffers;
import org.bellvec.structured.tensor.Pass;
import org.bellvec.structured.tensor.Pipeline;
import org.jspecify.annotations.Nullable;

/** The passes that find every state's best action from the expectation, with no formula. Immutable. */
public final class Elimination {
    /** Making the passes has to pay within about so many sweeps. */
    private static final double SWEEPS = 10;

    public final List<Pass> passes;
    private final AllowedActions allowed;

    /** By state: where the last pass leaves its best value, and the terms that read neither the action nor the step. */
    private final int[] offsets;

    private final double[] stateRewards;

    private Elimination(Structure structure, Pipeline pipeline, List<Rewards.Term> stateTerms) {
        Pairs pairs = structure.pairs();
        pairs.take("The problem", 12.0 * pairs.states.size());
        passes = pipeline.passes();
        allowed = structure.allowed();
        offsets = pairs.states.offsets(pipeline::stride);
        stateRewards = new double[offsets.length];
        Batch batch = new Batch(pairs, Columns.ROWS);
        double[] sum = new double[Columns.ROWS];
        double[] scratch = new double[Columns.ROWS];
        for (int state = 0; !stateTerms.isEmpty() && state < offsets.length; state += batch.size()) {
            batch.clear();
            batch.rows.cut(0, state, Math.min(Columns.ROWS, offsets.length - state), 0);
            Rewards.sum(stateTerms, batch, sum, scratch);
            System.arraycopy(sum, 0, stateRewards, state, batch.size());
        }
    }

    /** Null if going through the pairs is cheaper. The network has the tables of the structure's terms, in their order. */
    public static @Nullable Elimination of(Structure structure, Network network, double pairsPerStep) {
        Pairs pairs = structure.pairs();
        List<Rewards.Term> stateTerms = structure.rewards().terms.stream()
                .filter(term -> term.scope().stream().allMatch(axis -> axis.kind == Axis.Kind.STATE))
                .toList();
        List<Table> others = new ArrayList<>(network.terms());
        stateTerms.forEach(term -> others.remove(term.table()));
        Network rest = new Network(others, network.masks(), network.links(), network.splitting());
        Pipeline pipeline = new Pipeline(structure.expectation().result, pairs.definition.copies);
        double runs = Math.max(SWEEPS, pairs.definition.steps());
        BucketElimination plan = plan(pairs, pipeline.axes(), rest, runs);
        boolean pays = plan.work(runs) < pairsPerStep * structure.workPerPair();
        if (!pays || !pairs.canSpare(plan.bytes()) || !plan.appendTo(pipeline)) {
            return null;
        }
        pairs.take("The problem", plan.bytes());
        return new Elimination(structure, pipeline, stateTerms);
    }

    /** In the order of their declaration the lowest action wins a tie, so another has to be much cheaper. */
    private static BucketElimination plan(Pairs pairs, List<Axis> start, Network network, double runs) {
        List<Axis> step = pairs.definition.ofKind(Axis.Kind.STEP);
        List<Axis> declared = pairs.actions.axes();
        List<Axis> greedy = BucketElimination.greedyOrder(pairs, start, network, declared, step);
        Function<List<Axis>, BucketElimination> inOrder = order ->
                BucketElimination.inOrder(pairs, start, DecisionDiagram.factor(network, order, start), order, step);
        BucketElimination usual = inOrder.apply(declared);
        BucketElimination other = greedy.equals(declared) ? usual : inOrder.apply(greedy);
        return 2 * other.work(runs) < usual.work(runs) ? other : usual;
    }

    public long work() {
        return passes.stream().mapToLong(Pass::work).sum();
    }

    /** Makes the last pass's result that of the sweep in these states. */
    public void store(int step, int from, int to, Buffers result, Sweep sweep) {
        storeValues(from, to, result.values(), sweep.rewardScale(), sweep.out());
        if (result.actions().length > 0) {
            storeActions(from, to, result.actions(), sweep.slots());
        }
        if (sweep.choices() == Sweep.Choices.SLOTS && !allowed.slotsAreActions()) {
            findSlots(step, from, to, sweep.slots());
        }
        for (int state = from; allowed.canEnd() && state < to; state++) {
            if (allowed.isTerminal(state)) {
                sweep.out()[state] = 0;
                sweep.slots()[state] = Block.NO_SLOT;
            }
        }
    }

    private void storeValues(int from, int to, double[] best, double scale, double[] out) {
        for (int state = from; state < to; state++) {
            out[state] = Fma.of(scale, stateRewards[state], best[offsets[state]]);
        }
    }

    private void storeActions(int from, int to, double[] actions, int[] slots) {
        for (int state = from; state < to; state++) {
            // The low bits of this sum are the number, and reading them needs no check for NaN.
            slots[state] = (int) Double.doubleToRawLongBits(actions[offsets[state]] + 0x1p52);
        }
    }

    private void findSlots(int step, int from, int to, int[] slots) {
        for (int state = from; state < to; state++) {
            slots[state] = allowed.slot(step, state, slots[state]);
        }
    }
}
