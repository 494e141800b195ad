package org.bellvec.structured.sweep;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import java.util.function.Supplier;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.expectation.Expectation;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.survey.Totals;
import org.jspecify.annotations.Nullable;

/**
 * The backup of a structured problem. The shared rounds take the {@link Expectation}, and then each block maximises over its
 * states' actions. If it trusts a declaration, a last shared round searches in their place, and may miss the best action.
 */
public final class StructuredOperator implements Operator {
    private static final long PAIRS_PER_BLOCK = 1 << 18;
    private static final int MOST_STATES_PER_BLOCK = 2048;

    /** About how many pairs of a state a declared search tries. */
    private static final int SEARCHED_PER_STATE = 16;

    private final Structure structure;
    private final Totals totals;
    private final @Nullable Declaration trusted;
    private final DeclaredSearch.@Nullable Lines lines;
    private final int states;
    private final int statesPerBlock;
    private final Layout layout;
    private final Function<Sweep, Workspace> newWorkspace = this::newWorkspace;
    private final Supplier<Worker> newWorker = Worker::new;

    public StructuredOperator(Structure structure, Totals totals, @Nullable Declaration trusted) {
        this.structure = structure;
        this.totals = totals;
        this.trusted = trusted;
        lines = trusted == null ? null : DeclaredSearch.Lines.of(structure.pairs().states, trusted);
        states = structure.pairs().states.size();
        statesPerBlock = Block.padded(
                Math.clamp(PAIRS_PER_BLOCK / structure.pairs().actions.size(), 1, MOST_STATES_PER_BLOCK));
        layout = Layout.of(structure.allowed().slotsAreActions(), false);
    }

    @Override
    public int blocks() {
        return Math.ceilDiv(states, statesPerBlock);
    }

    @Override
    public int firstState(int block) {
        return (int) Math.min((long) block * statesPerBlock, Block.padded(states));
    }

    @Override
    public long work() {
        long pairs = totals.summary().pairs();
        return structure.expectation().work()
                + Math.max(states, trusted == null ? pairs : Math.min(pairs, (long) SEARCHED_PER_STATE * states));
    }

    @Override
    public RowFacts facts() {
        return totals.facts();
    }

    @Override
    public long fingerprint() {
        return totals.fingerprint().get();
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public long sharedWork() {
        return structure.expectation().work();
    }

    @Override
    public int prepare(Sweep sweep, KernelSet kernels) {
        Workspace work = sweep.workspace(Workspace.class, newWorkspace);
        work.round = -1;
        if (work.policy == null && sweep.mode() == Sweep.Mode.FIXED) {
            work.policy = new PolicyCache(structure, totals.corners());
        }
        return prepareFurther(sweep);
    }

    @Override
    public int prepareFurther(Sweep sweep) {
        int round = ++sweep.workspace(Workspace.class, newWorkspace).round;
        int passes = structure.expectation().passes.size();
        if (round < passes) {
            return structure.expectation().passes.get(round).tiles();
        }
        return round == passes && lines != null && sweep.mode() != Sweep.Mode.FIXED ? lines.tasks() : 0;
    }

    @Override
    public void backUpShared(int task, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Workspace work = sweep.workspace(Workspace.class, newWorkspace);
        double[] in = work.before(work.round, sweep);
        if (work.round < structure.expectation().passes.size()) {
            structure
                    .expectation()
                    .passes
                    .get(work.round)
                    .run(task, in, work.buffers[work.round % 2], kernels.tensors());
        } else {
            Worker worker = scratch.local(this, Worker.class, newWorker);
            worker.maximizer.aim(sweep, in, kernels.tensors());
            requireNonNull(worker.search).run(task, sweep);
        }
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Workspace work = sweep.workspace(Workspace.class, newWorkspace);
        Worker worker = scratch.local(this, Worker.class, newWorker);
        double[] expectations = work.before(structure.expectation().passes.size(), sweep);
        int from = firstState(block);
        int to = Math.min(firstState(block + 1), states);
        if (sweep.mode() == Sweep.Mode.FIXED) {
            requireNonNull(work.policy).backUp(from, to, sweep, expectations, worker.following);
        } else if (trusted == null) {
            worker.maximizer.aim(sweep, expectations, kernels.tensors());
            worker.maximizer.backUp(from, to, sweep);
        }
    }

    private Workspace newWorkspace(Sweep unused) {
        return new Workspace();
    }

    private final class Workspace {
        final double[][] buffers = {
            structure.expectation().newBuffer(0), structure.expectation().newBuffer(1)
        };
        int round;

        @Nullable
        PolicyCache policy;

        /** What this round reads. */
        double[] before(int anyRound, Sweep sweep) {
            return anyRound == 0 ? sweep.values() : buffers[(anyRound - 1) % 2];
        }
    }

    private final class Worker {
        final Maximizer maximizer = new Maximizer(structure);
        final PolicyCache.Worker following = new PolicyCache.Worker(structure.pairs());
        final @Nullable DeclaredSearch search =
                trusted == null || lines == null ? null : new DeclaredSearch(structure, trusted, lines, maximizer);
    }
}
