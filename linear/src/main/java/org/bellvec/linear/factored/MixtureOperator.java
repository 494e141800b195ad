package org.bellvec.linear.factored;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.List;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.backup.Sweeper;
import org.bellvec.model.Model;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/**
 * A mixture's backup: for each slot, the weighted sum of the bases' backups under that slot. The bases cut their blocks in
 * different places, so it is one block.
 */
public final class MixtureOperator implements Operator {
    private final Model shape;
    private final int step;
    private final List<Operator> bases;
    private final double[] weights;
    private final int padded;
    private final RowFacts facts;

    public MixtureOperator(Model shape, int step, List<Operator> bases, double[] weights) {
        this.shape = shape;
        this.step = step;
        this.bases = bases;
        this.weights = weights;
        padded = Block.padded(shape.states());
        facts = bases.stream()
                .map(Operator::facts)
                .reduce(RowFacts::union)
                .map(this::mixed)
                .orElseThrow();
    }

    /** The sum over bases adds roundings, and their rewards cancel where signs differ. */
    private RowFacts mixed(RowFacts any) {
        boolean bothSigns = any.lowestReward() < 0 && any.highestReward() > 0;
        return new RowFacts(
                any.longestRow() + weights.length + 1,
                any.sumError() + 3 * ROUNDOFF,
                any.lowestReward(),
                any.highestReward(),
                any.cancellation() + (bothSigns ? any.largestReward() : 0),
                any.canEnd());
    }

    @Override
    public int blocks() {
        return 1;
    }

    @Override
    public int firstState(int block) {
        return block * padded;
    }

    @Override
    public long work() {
        return bases.stream().mapToLong(Operator::work).sum();
    }

    @Override
    public RowFacts facts() {
        return facts;
    }

    @Override
    public long fingerprint() {
        return bases.stream().mapToLong(Operator::fingerprint).reduce(Arrays.hashCode(weights), RandomStream::key);
    }

    @Override
    public Layout layout() {
        return Layout.of(bases.getFirst().layout().slotsAreActions(), true);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Workspace work = sweep.workspace(Workspace.class, Workspace::new);
        ActionChoice.begin(sweep, 0, padded);
        if (sweep.mode() == Sweep.Mode.FIXED) {
            work.mix(sweep.values(), sweep.slots(), sweep.out(), kernels, scratch);
            return;
        }
        for (int slot = 0; work.select(slot); slot++) {
            work.mix(sweep.values(), work.slots, work.mixed, kernels, scratch);
            for (int state = 0; state < shape.states(); state++) {
                if (work.slots[state] == slot) {
                    ActionChoice.offer(sweep, state, slot, work.mixed[state]);
                }
            }
        }
        ActionChoice.end(sweep, 0, padded);
    }

    private final class Workspace {
        final int[] slots = new int[padded];
        final double[] mixed = new double[padded];
        private final double[] part = new double[padded];
        private final Sweep[] sweeps = new Sweep[weights.length];

        Workspace(Sweep outer) {
            Arrays.setAll(sweeps, _ -> new Sweep(outer.discount(), outer.rewardScale()));
            Arrays.fill(slots, Block.NO_SLOT);
        }

        /** Gives the slot to every state that has it, and tells whether any does. */
        boolean select(int slot) {
            boolean any = false;
            for (int state = 0; state < shape.states(); state++) {
                slots[state] = slot < shape.actionCount(step, state) ? slot : Block.NO_SLOT;
                any |= slots[state] == slot;
            }
            return any;
        }

        void mix(double[] values, int[] chosen, double[] out, KernelSet kernels, Scratch scratch) {
            Arrays.fill(out, 0);
            for (int j = 0; j < weights.length; j++) {
                Operator base = bases.get(j);
                sweeps[j].aim(Sweep.Mode.FIXED, values, part, chosen);
                Sweeper.prepareAlone(base, sweeps[j], kernels, scratch);
                for (int block = 0; block < base.blocks(); block++) {
                    base.backUp(block, sweeps[j], kernels, scratch);
                }
                for (int state = 0; state < padded; state++) {
                    out[state] += weights[j] * part[state];
                }
            }
        }
    }
}
