package org.bellvec.storage;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.ModelOptions;
import org.bellvec.packed.Extent;
import org.bellvec.packed.KeptBlocks;
import org.bellvec.packed.Stage;
import org.bellvec.packed.StageFacts;
import org.bellvec.packed.Workspace;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.NativeMemory;
import org.bellvec.runtime.Team;
import org.jspecify.annotations.Nullable;

/** Checks or packs a stationary model's ranges of states at the same time, with the result and the faults of one pass. */
final class RangePacker {
    private static final int MOST_RANGES = 1024;

    private final Frame frame;
    private final Supplier<RowSource> perThread;
    private final ModelOptions options;
    private final @Nullable NativeMemory memory;
    private final int rangeStates;
    private final StageFacts[] facts;
    private final KeptBlocks[] blocks;
    private final AtomicInteger started = new AtomicInteger();
    private volatile int failedRange = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    private RangePacker(
            Frame frame,
            Supplier<RowSource> perThread,
            long leastTransitions,
            ModelOptions options,
            @Nullable NativeMemory memory) {
        this.frame = frame;
        this.perThread = perThread;
        this.options = options;
        this.memory = memory;
        int cut = Extent.cut(leastTransitions);
        rangeStates = cut * Math.ceilDiv(frame.states().size(), cut * MOST_RANGES);
        facts = new StageFacts[Math.ceilDiv(frame.states().size(), rangeStates)];
        blocks = new KeptBlocks[facts.length];
    }

    static StageFacts survey(MatrixFreeModel model, ModelOptions options) {
        return new RangePacker(model.frame(), model::rows, model.leastTransitions(), options, null).run();
    }

    static Stage pack(
            Frame frame,
            Supplier<RowSource> perThread,
            long leastTransitions,
            ModelOptions options,
            NativeMemory memory) {
        RangePacker packer = new RangePacker(frame, perThread, leastTransitions, options, memory);
        StageFacts facts = packer.run();
        KeptBlocks all = new KeptBlocks(memory);
        Arrays.stream(packer.blocks).forEach(all::addAll);
        return all.toStage(facts);
    }

    private StageFacts run() {
        try (Team team = new Team(Math.min(options.threads(), facts.length))) {
            team.run(team.workers(), (_, worker) -> work(worker == 0));
        }
        if (failure != null) {
            throw Team.unchecked(failure);
        }
        return StageFacts.joined(List.of(facts));
    }

    /** Ranges start in order, so all before a failed one are finished, and the lowest fault is the one reported. */
    private void work(boolean reports) {
        RowSource source = perThread.get();
        Workspace workspace = new Workspace();
        for (int next = started.getAndIncrement();
                next < Math.min(facts.length, failedRange);
                next = started.getAndIncrement()) {
            int range = next;
            ProgressListener listener = (task, _) -> {
                if (range > failedRange) {
                    throw new CancellationException();
                }
                if (reports) {
                    options.progress().onProgress(task, (double) range / facts.length);
                }
            };
            try {
                if (range > 0) {
                    Interrupted.check();
                }
                listener.onProgress(RowFeed.task(memory != null), 0);
                packRange(source, range, options.withThreads(1).withProgress(listener), workspace);
            } catch (Throwable e) {
                fail(range, e);
            }
        }
    }

    private void packRange(RowSource source, int range, ModelOptions own, Workspace workspace) {
        int states = frame.states().size();
        int from = range * rangeStates;
        KeptBlocks sink = null;
        if (memory != null) {
            sink = new KeptBlocks(memory);
            blocks[range] = sink;
        }
        facts[range] = source.stream(
                frame, -1, new Extent(from, from + Math.min(rangeStates, states - from), states), own, sink, workspace);
    }

    private synchronized void fail(int range, Throwable cause) {
        if (range < failedRange) {
            failedRange = range;
            failure = cause;
        }
    }
}
