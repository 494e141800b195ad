package org.bellvec.solver.operator;

import java.util.BitSet;
import java.util.Objects;
import java.util.function.Function;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** An operator in which some states end the episode, and pay a fixed amount for it. */
public final class StoppedOperator implements Operator {
    private final Operator original;
    private final BitSet stopped;
    private final BitSet paying;
    private final boolean keepsRewards;
    private final Function<Sweep, Sweep> newInner = this::newInner;

    /** Those that are {@code paying} pay 1, and the others 0. */
    public StoppedOperator(Operator original, BitSet stopped, BitSet paying, boolean keepsRewards) {
        this.original = original;
        this.stopped = stopped;
        this.paying = paying;
        this.keepsRewards = keepsRewards;
    }

    @Override
    public int blocks() {
        return original.blocks();
    }

    @Override
    public int firstState(int block) {
        return original.firstState(block);
    }

    @Override
    public long work() {
        return original.work();
    }

    @Override
    public long sharedWork() {
        return original.sharedWork();
    }

    @Override
    public RowFacts facts() {
        RowFacts stops = new RowFacts(1, 0, 0, paying.isEmpty() ? 0 : 1, 0, true);
        RowFacts own = original.facts();
        return stops.union(keepsRewards ? own : new RowFacts(own.longestRow(), own.sumError(), 0, 0, 0, true));
    }

    @Override
    public long fingerprint() {
        return RandomStream.key(original.fingerprint(), Objects.hash(stopped, paying, keepsRewards));
    }

    @Override
    public Layout layout() {
        return Layout.of(original.layout().slotsAreActions(), false);
    }

    private Sweep newInner(Sweep outer) {
        return new Sweep(outer.discount(), keepsRewards ? outer.rewardScale() : 0, outer.shared());
    }

    private Sweep inner(Sweep outer) {
        return outer.workspace(Sweep.class, newInner);
    }

    @Override
    public int prepare(Sweep sweep, KernelSet kernels) {
        inner(sweep).aim(sweep.mode(), sweep.values(), sweep.out(), sweep.slots());
        return original.prepare(inner(sweep), kernels);
    }

    @Override
    public int prepareFurther(Sweep sweep) {
        return original.prepareFurther(inner(sweep));
    }

    @Override
    public void backUpShared(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        original.backUpShared(block, inner(sweep), kernels, scratch);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        original.backUp(block, inner(sweep), kernels, scratch);
        for (int state = firstState(block), end = firstState(block + 1); state < end; state++) {
            if (stopped.get(state)) {
                sweep.out()[state] = paying.get(state) ? sweep.rewardScale() : 0;
            }
        }
    }
}
