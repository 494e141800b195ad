package org.bellvec.solver.operator;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.packed.Stage;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.simd.BatchKernels;
import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.simd.RowBatch;
import org.bellvec.simd.Scratch;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/** The Bellman operators of up to eight problems on one packed model, with their values. One pass over the rows serves all. */
public final class BatchedBellman implements AutoCloseable {

    /** Their values and slots then take 2.7 GB. */
    private static final int MOST_STATES = 1 << 24;

    private final Bellman bellman;
    private final Stage stage;
    private final Lane[] lanes;
    private final NativeMemory memory = new NativeMemory(new MemoryBudget(Memory.defaultLimit()));
    /** Eight for each state, as are the values. */
    private final int[] slots;

    /** By block: the rows that some problem chose in the latest full sweep, where there is room to keep them. */
    private final @Nullable RowBatch[] shortlists;

    private final double keptBytesPerState;
    private final BatchKernels kernels;
    private final double[] discounts = new double[SLICE];
    private final double[] signs = new double[SLICE];
    private final Worker[] workers;
    private final Change[] changes;
    /** A row whose reward, plus this, is below its state's value cannot be the best. */
    private final double[] reach = new double[SLICE];

    private MemorySegment values;
    private MemorySegment out;
    private int shortlistSweeps;
    private boolean fromZero = true;

    public BatchedBellman(Bellman bellman, List<Lane> lanes) {
        this.bellman = bellman;
        this.lanes = new Lane[SLICE];
        // Spare lanes repeat the first.
        Arrays.setAll(this.lanes, lane -> lanes.get(lane < lanes.size() ? lane : 0));
        Arrays.setAll(discounts, lane -> this.lanes[lane].discount());
        Arrays.setAll(signs, lane -> this.lanes[lane].sign());
        kernels = Sweeper.resolve(bellman.kernels()).batches();
        stage = (Stage) bellman.operator(0);
        bellman.requireVectors(SLICE / 2.0 + 1.5 * lanes.size());
        slots = new int[SLICE * bellman.states()];
        values = memory.allocate((long) Double.BYTES * SLICE * Block.padded(bellman.states()));
        out = memory.allocate(values.byteSize());
        workers = new Worker[bellman.team().workers()];
        Arrays.setAll(workers, _ -> new Worker());
        changes = newChanges();
        shortlists = new RowBatch[stage.blocks()];
        // Keeping them changes no bit, so the machine may have a say.
        keptBytesPerState = (double) Math.min(bellman.spareBytes(), Memory.usableHeap() / 4) / bellman.states();
        Arrays.fill(reach, Double.POSITIVE_INFINITY);
    }

    /** Other layouts already read their successors by plain loads. */
    public static boolean mayPay(Bellman bellman) {
        return bellman.operator(0) instanceof Stage rows
                && rows.layout().gatherShare() > 0.5
                && bellman.states() <= MOST_STATES;
    }

    /**
     * Backs up every state of every problem, and returns their changes, valid until the next sweep.
     *
     * @param shortlist whether to try only the actions that some problem chose in the latest full sweep
     */
    public Change[] sweep(boolean shortlist) {
        shortlistSweeps = shortlist ? shortlistSweeps + 1 : 0;
        // One fetch serves all problems, whose chosen actions are few.
        bellman.charge(shortlist ? Math.min(bellman.sweepWork(), 2 * bellman.policySweepWork()) : bellman.sweepWork());
        try {
            bellman.team().run(stage.blocks(), (block, worker) -> workers[worker].backUp(block));
        } finally {
            Reference.reachabilityFence(stage);
        }
        for (int lane = 0; lane < lanes.length; lane++) {
            changes[lane].clear();
            for (Worker worker : workers) {
                changes[lane].include(worker.changes[lane]);
                worker.changes[lane].clear();
            }
            reach[lane] = reach(lanes[lane], changes[lane]);
        }
        MemorySegment before = values;
        values = out;
        out = before;
        fromZero = false;
        return changes;
    }

    /** The next sweep gives a state at least its value plus γ·min Δ, and a row at most its reward plus γ·max V. */
    private static double reach(Lane lane, Change change) {
        RowFacts facts = lane.facts();
        double highest = facts.canEnd() ? Math.max(0, change.highestValue()) : change.highestValue();
        double size = change.largestValue() + change.largestDelta() + facts.largestReward();
        return lane.discount() * (highest - facts.lowestDelta(change))
                + 4 * facts.relativeError() * size
                + Double.MIN_NORMAL;
    }

    public Resources resources() {
        return bellman.resources();
    }

    /** Copies one problem's values and greedy slots into padded arrays. */
    public void copy(int lane, double[] toValues, int[] toSlots) {
        for (int state = 0; state < bellman.states(); state++) {
            toValues[state] = values.getAtIndex(JAVA_DOUBLE, state * SLICE + lane);
            toSlots[state] = slots[state * SLICE + lane];
        }
    }

    private static Change[] newChanges() {
        return Stream.generate(Change::new).limit(SLICE).toArray(Change[]::new);
    }

    @Override
    public void close() {
        memory.close();
    }

    private final class Worker {
        final Change[] changes = newChanges();
        private final Scratch scratch = new Scratch();
        private final RowBatch passing = new RowBatch();
        private final double[] floors = new double[SLICE];
        private final double[] rewards = new double[SLICE];

        void backUp(int index) {
            Block block = stage.block(index).block();
            int end = Math.min(bellman.states(), block.firstState() + block.states());
            if (shortlistSweeps > 0) {
                kernels.backUp(shortlist(index, block, end), discounts, values, out, changes, scratch);
                return;
            }
            passing.open(block, scratch);
            for (int state = block.firstState(); state < end; state++) {
                listContenders(block, state);
            }
            double[] winners = kernels.backUp(passing, discounts, values, out, changes, scratch);
            for (int i = 0; i < (end - block.firstState()) * SLICE; i++) {
                slots[block.firstState() * SLICE + i] = passing.slot((int) winners[i]);
            }
        }

        private void listContenders(Block block, int state) {
            for (int lane = 0; lane < SLICE; lane++) {
                floors[lane] = values.getAtIndex(JAVA_DOUBLE, state * SLICE + lane) - reach[lane];
            }
            for (int slot = 0, count = stage.actionSets().count(state); slot != count; slot++) {
                readRewards(passing, block, state, slot);
                // Sign bits in place of eight branches that cannot be predicted.
                long allBelow = -1;
                for (int lane = 0; lane < SLICE; lane++) {
                    allBelow &= Double.doubleToRawLongBits(rewards[lane] - floors[lane] + 0.0);
                }
                if (allBelow >= 0) {
                    passing.add(block, slot, rewards, !fromZero);
                }
            }
            passing.endState();
        }

        private RowBatch shortlist(int index, Block block, int end) {
            RowBatch kept = shortlists[index];
            if (kept != null && shortlistSweeps > 1) {
                return kept;
            }
            RowBatch batch = kept != null ? kept : shortlistSweeps == 1 ? new RowBatch() : passing;
            batch.open(block, scratch);
            for (int state = block.firstState(); state < end; state++) {
                listChosen(batch, block, state);
            }
            if (shortlistSweeps == 1) {
                shortlists[index] = (double) batch.bytes() <= keptBytesPerState * block.states() ? batch : null;
            }
            return batch;
        }

        private void listChosen(RowBatch batch, Block block, int state) {
            int first = state * SLICE;
            for (int lane = 0; lane < SLICE; lane++) {
                int slot = slots[first + lane];
                int earliest = 0;
                while (slots[first + earliest] != slot) {
                    earliest++;
                }
                if (earliest == lane && slot != Block.NO_SLOT) {
                    readRewards(batch, block, state, slot);
                    batch.add(block, slot, rewards, true);
                }
            }
            batch.endState();
        }

        private void readRewards(RowBatch batch, Block block, int state, int slot) {
            if (lanes[0].rewards().length == 0) {
                double stored = batch.reward(block, slot);
                for (int lane = 0; lane < SLICE; lane++) {
                    rewards[lane] = signs[lane] * stored;
                }
            } else {
                int pair =
                        state * bellman.model().actions() + stage.actionSets().action(state, slot);
                for (int lane = 0; lane < SLICE; lane++) {
                    rewards[lane] = signs[lane] * lanes[lane].rewards()[pair];
                }
            }
        }
    }
}
