package org.bellvec.backup;

import static java.util.Objects.requireNonNull;

import org.bellvec.common.Kernels;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Team;
import org.bellvec.simd.BackupKernels;
import org.bellvec.simd.Change;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;
import org.jspecify.annotations.Nullable;

/** Runs an operator's blocks on the threads and kernels of one call. Its sweeps allocate nothing. */
public final class Sweeper implements AutoCloseable {
    /** Multiply-adds in a sweep, per thread, below which handing work over costs more than it saves. */
    private static final long WORK_PER_THREAD = 1 << 17;

    /** What is left of a sweep after an interrupt. It is a time, since a user's function can make any work slow. */
    private static final long NANOS_TO_FINISH = 750_000_000;

    private final int states;
    private final KernelSet kernels;
    private final Team team;
    private final Worker[] workers;
    private final Change change = new Change();
    private final Team.Task backUpBlock = this::backUpBlock;
    private final Team.Task backUpShared = this::backUpShared;
    private @Nullable Operator operator;
    private @Nullable Sweep sweep;
    private boolean measured;

    /** The thread whose interrupt may end a sweep. */
    private @Nullable Thread owner;

    /** When this sweep first saw that, or 0. */
    private volatile long interruptedAt;

    private volatile boolean abandoned;

    /** Uses at most {@code threads} threads, and fewer if a sweep's {@code work} is small. */
    public Sweeper(int states, long work, int threads, Kernels choice) {
        this.states = states;
        kernels = resolve(choice);
        team = new Team(Math.clamp(work / WORK_PER_THREAD, 1, threads));
        workers = new Worker[team.workers()];
    }

    public static KernelSet resolve(Kernels choice) {
        boolean vector = choice == Kernels.AUTO ? KernelSet.whyNoVectors().isEmpty() : choice == Kernels.VECTOR;
        return vector ? KernelSet.vector() : KernelSet.scalar();
    }

    /** Never {@link Kernels#AUTO}. */
    public static Kernels inUse(Kernels choice) {
        return resolve(choice).lanes() == 1 ? Kernels.SCALAR : Kernels.VECTOR;
    }

    /** From now on a sweep that is still running long after this thread's interrupt throws {@link Interrupted}, as do all later ones. */
    public void allowAbandoning() {
        owner = Thread.currentThread();
    }

    private void abandonIfLate() {
        if (owner != null && owner.isInterrupted()) {
            long now = System.nanoTime();
            if (interruptedAt == 0) {
                interruptedAt = now;
            } else if (abandoned || now - interruptedAt > NANOS_TO_FINISH) {
                abandoned = true;
                throw new Interrupted();
            }
        }
    }

    public Team team() {
        return team;
    }

    /** Backs up every state, and returns the range of the results and of their change, valid until the next call. */
    public Change sweep(Operator operator, Sweep sweep) {
        for (Worker worker : workers) {
            if (worker != null) {
                worker.change.clear();
            }
        }
        run(operator, sweep, true);
        change.clear();
        for (Worker worker : workers) {
            if (worker != null) {
                change.include(worker.change);
            }
        }
        return change;
    }

    /** Backs up every state, and measures nothing. */
    public void apply(Operator operator, Sweep sweep) {
        run(operator, sweep, false);
    }

    /** Readies a sweep for {@link #backUp}. */
    public void prepare(Operator operator, Sweep sweep) {
        if (interruptedAt != 0 && !abandoned) {
            interruptedAt = 0;
        }
        for (int blocks = operator.prepare(sweep, kernels); blocks > 0; blocks = operator.prepareFurther(sweep)) {
            this.operator = operator;
            this.sweep = sweep;
            team.run(blocks, backUpShared);
        }
    }

    /** The same on the calling thread alone. */
    public static void prepareAlone(Operator operator, Sweep sweep, KernelSet kernels, Scratch scratch) {
        for (int blocks = operator.prepare(sweep, kernels); blocks > 0; blocks = operator.prepareFurther(sweep)) {
            for (int block = 0; block < blocks; block++) {
                operator.backUpShared(block, sweep, kernels, scratch);
            }
        }
    }

    private void backUpShared(int block, int workerIndex) {
        abandonIfLate();
        requireNonNull(operator).backUpShared(block, requireNonNull(sweep), kernels, worker(workerIndex).scratch);
    }

    /** Backs up one block, for a task that runs on the {@link #team}. */
    public void backUp(Operator operator, int block, Sweep sweep, int worker) {
        abandonIfLate();
        operator.backUp(block, sweep, kernels, worker(worker).scratch);
    }

    /** The range of {@code after} and of {@code after − before}, valid until the next call. */
    public Change measure(double[] before, double[] after) {
        change.clear();
        kernels.backups().measure(before, after, 0, states, change);
        return change;
    }

    private void run(Operator operator, Sweep sweep, boolean measured) {
        this.operator = operator;
        this.sweep = sweep;
        this.measured = measured;
        prepare(operator, sweep);
        team.run(operator.blocks(), backUpBlock);
    }

    private void backUpBlock(int block, int workerIndex) {
        abandonIfLate();
        Operator current = requireNonNull(operator);
        Sweep arguments = requireNonNull(sweep);
        Worker worker = worker(workerIndex);
        BackupKernels backups = kernels.backups();
        current.backUp(block, arguments, kernels, worker.scratch);
        if (measured) {
            int end = Math.min(states, current.firstState(block + 1));
            backups.measure(arguments.values(), arguments.out(), current.firstState(block), end, worker.change);
        }
    }

    /** Each thread allocates its own, which keeps them off each other's cache lines. */
    private Worker worker(int index) {
        if (workers[index] == null) {
            workers[index] = new Worker();
        }
        return workers[index];
    }

    @Override
    public void close() {
        team.close();
    }

    private static final class Worker {
        final Scratch scratch = new Scratch();
        final Change change = new Change();
    }
}
