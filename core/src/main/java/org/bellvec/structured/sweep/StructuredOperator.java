package org.bellvec.structured.sweep;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.bellvec.backup.Layout;
import org.bellvec.backup.ListedRows;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.backup.RowFacts;
import org.bellvec.model.Model;
import org.bellvec.runtime.Cost;
import org.bellvec.simd.Block;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.bellvec.structured.definition.States;
import org.bellvec.structured.elimination.Elimination;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.tensor.Buffers;
import org.bellvec.structured.tensor.Pass;
import org.jspecify.annotations.Nullable;

/**
 * The backup of a structured problem at one step. The shared rounds take the {@link Expectation}, and go on with any {@link
 * Elimination}. Without one, each block then tries its states' actions. If it trusts a declaration, a last shared round searches in
 * their place, and may miss the best action.
 */
public final class StructuredOperator implements Operator {
    /** What sweeps read for a combination that is no state. No allowed pair does, so a sweep from zeros shows one that would. */
    public static final double IMPOSSIBLE = 1;

    private static final long PAIRS_PER_BLOCK = 1 << 18;
    private static final int MOST_STATES_PER_BLOCK = 2048;

    /** About how many pairs of a state a declared search tries. */
    private static final int SEARCHED_PER_STATE = 16;

    private final Plan plan;
    private final Model model;
    private final int step;
    private final Structure structure;
    private final @Nullable Elimination elimination;
    private final DeclaredSearch.@Nullable Lines lines;
    private final States states;
    private final int statesPerBlock;
    private final List<Pass> optimalPasses;
    private final Supplier<Workspace> newWorkspace = Workspace::new;
    private final Supplier<Worker> newWorker = Worker::new;

    /** The model lists the same rows. */
    public StructuredOperator(Plan plan, Model model, int step) {
        this.plan = plan;
        this.model = model;
        this.step = step;
        structure = plan.structure();
        elimination = plan.elimination();
        states = structure.pairs().states;
        lines = plan.trusted() == null ? null : DeclaredSearch.Lines.of(states.box, plan.trusted());
        long tried = elimination == null ? structure.pairs().actions.size() : 1;
        statesPerBlock = Block.padded(Math.clamp(PAIRS_PER_BLOCK / tried, 1, MOST_STATES_PER_BLOCK));
        optimalPasses = new ArrayList<>(structure.expectation().passes);
        optimalPasses.addAll(elimination == null ? List.of() : elimination.passes);
    }

    @Override
    public int blocks() {
        return Math.ceilDiv(states.size(), statesPerBlock);
    }

    @Override
    public int firstState(int block) {
        return (int) Math.min((long) block * statesPerBlock, Block.padded(states.size()));
    }

    @Override
    public long work() {
        if (elimination != null) {
            return sharedWork() + elimination.work();
        }
        long pairs =
                plan.totals().summary().pairs() / structure.pairs().definition.steps();
        long tried = lines == null ? pairs : Math.min(pairs, (long) SEARCHED_PER_STATE * states.size());
        return sharedWork() + (long) (structure.workPerPair() * (double) tried);
    }

    @Override
    public long sharedWork() {
        return structure.expectation().work() + (long) (Cost.INDEXED * states.size());
    }

    @Override
    public RowFacts facts() {
        return plan.totals().facts();
    }

    @Override
    public boolean choosesActions() {
        return elimination != null;
    }

    @Override
    public boolean hasEndings() {
        return false;
    }

    @Override
    public long fingerprint() {
        return plan.totals().fingerprint().get();
    }

    @Override
    public Layout layout() {
        return Layout.of(structure.allowed().slotsAreActions(), false);
    }

    /** A policy's rows are offered to the solvers only where reading them costs no more than a sweep. */
    @Override
    public PolicyRows underPolicy(long spareBytes) {
        double longest = plan.totals().corners() * structure.expectation().longestRow();
        return Cost.INDEXED * longest * states.size() <= (double) sharedWork()
                ? ListedRows.of(this, model, spareBytes)
                : Operator.super.underPolicy(spareBytes);
    }

    private Workspace workspace(Sweep sweep) {
        return sweep.shared().local(plan, Workspace.class, newWorkspace);
    }

    @Override
    public int prepare(Sweep sweep, KernelSet kernels) {
        Workspace work = workspace(sweep);
        if (sweep.mode() == Sweep.Mode.FIXED) {
            work.policy = work.policy == null
                    ? new PolicyCache(structure, plan.totals().corners())
                    : work.policy;
            work.policy.moveTo(step);
        }
        work.buffers.start(
                states.isWhole() ? sweep.values() : work.box,
                step,
                sweep.discount(),
                sweep.rewardScale(),
                sweep.choices() != Sweep.Choices.NOTHING);
        work.round = -1;
        return states.isWhole() ? prepareFurther(sweep) : blocks();
    }

    private List<Pass> passes(Sweep sweep) {
        return sweep.mode() == Sweep.Mode.FIXED ? structure.expectation().passes : optimalPasses;
    }

    @Override
    public int prepareFurther(Sweep sweep) {
        Workspace work = workspace(sweep);
        List<Pass> passes = passes(sweep);
        if (++work.round < passes.size()) {
            return work.buffers.advance(passes.get(work.round));
        }
        return work.round == passes.size() && lines != null && sweep.mode() != Sweep.Mode.FIXED ? lines.tasks() : 0;
    }

    @Override
    public void backUpShared(int task, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Workspace work = workspace(sweep);
        if (work.round < 0) {
            for (int state = firstState(task), end = end(task); state < end; state++) {
                work.box[states.cell(state)] = sweep.values()[state];
            }
        } else if (work.round < passes(sweep).size()) {
            work.buffers.run(task, scratch.local(plan, Worker.class, newWorker).buffers, kernels.tensors());
        } else {
            Worker worker = scratch.local(plan, Worker.class, newWorker);
            worker.maximizer.aim(step, sweep, work.buffers.values(), kernels.tensors());
            requireNonNull(worker.search).run(task, sweep);
        }
    }

    private int end(int block) {
        return Math.min(firstState(block + 1), states.size());
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        Workspace work = workspace(sweep);
        if (sweep.mode() == Sweep.Mode.FIXED) {
            PolicyCache.Worker following = scratch.local(plan, Worker.class, newWorker).following;
            requireNonNull(work.policy).backUp(firstState(block), end(block), sweep, work.buffers.values(), following);
        } else if (elimination != null) {
            elimination.store(step, firstState(block), end(block), work.buffers, sweep);
        } else if (lines == null) {
            Maximizer maximizer = scratch.local(plan, Worker.class, newWorker).maximizer;
            maximizer.aim(step, sweep, work.buffers.values(), kernels.tensors());
            maximizer.backUp(firstState(block), end(block), sweep);
        }
    }

    private final class Workspace {
        final Buffers buffers = new Buffers();

        /** The values by cell, where not every cell is a state. Round −1 fills it. */
        final double[] box = new double[states.isWhole() ? 0 : states.box.size()];

        int round;

        @Nullable
        PolicyCache policy;

        Workspace() {
            Arrays.fill(box, IMPOSSIBLE);
        }
    }

    private final class Worker {
        final Buffers buffers = new Buffers();
        final Maximizer maximizer = new Maximizer(structure);
        final PolicyCache.Worker following = new PolicyCache.Worker(structure.pairs());
        final @Nullable DeclaredSearch search = plan.trusted() == null || lines == null
                ? null
                : new DeclaredSearch(structure, plan.trusted(), lines, maximizer);
    }
}
