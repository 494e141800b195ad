package org.bellvec.storage;

import org.bellvec.common.ProgressListener;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.BlockSink;
import org.bellvec.packed.EntryKind;
import org.bellvec.packed.Extent;
import org.bellvec.packed.RowSumException;
import org.bellvec.packed.StageFacts;
import org.bellvec.packed.StagePacker;
import org.bellvec.packed.Workspace;
import org.bellvec.runtime.Interrupted;
import org.jspecify.annotations.Nullable;

/** Passes one stage's entries to a packer, words its faults, reports progress, and stops for an interrupt. */
public final class RowFeed implements TransitionVisitor {
    private static final int ENTRIES_PER_REPORT = 1 << 16;

    private final Extent extent;
    private final RowFaults faults;
    private final ProgressListener progress;
    private final String task;
    private final StagePacker packer;
    private int untilReport = ENTRIES_PER_REPORT;
    private int state;
    private int action;

    RowFeed(Extent extent, RowFaults faults, ModelOptions options, @Nullable BlockSink sink, Workspace workspace) {
        this.extent = extent;
        this.faults = faults;
        progress = options.progress();
        task = task(sink != null);
        packer = new StagePacker(extent, options.rowSumTolerance(), sink, workspace, options.threads() > 1);
    }

    static String task(boolean packs) {
        return packs ? "Packing" : "Checking";
    }

    int state() {
        return packer.state();
    }

    /** Aims {@link #visit} at a row. */
    public RowFeed row(int rowState, int rowAction) {
        state = rowState;
        action = rowAction;
        return this;
    }

    /** Says that the row exists, so that one without transitions is refused and not dropped. */
    public RowFeed declared() {
        add(state, action, 0, 0, 0, EntryKind.ACTION_REWARD);
        return this;
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        faults.check(state, action, next, extent.targets(), probability, reward);
        add(state, action, next, probability, reward, done ? EntryKind.ENDING : EntryKind.TRANSITION);
    }

    void add(int from, int by, int next, double probability, double reward, EntryKind kind) {
        try {
            packer.add(from, by, next, probability, reward, kind);
        } catch (RowSumException e) {
            throw faults.badSum(e);
        }
        count(from, 1);
    }

    /** Takes the row at once, and unchecked but for its sum. See {@link StagePacker#addRow}. */
    public void visitAll(int[] nexts, double[] probabilities, int length, double reward) {
        try {
            packer.addRow(state, action, nexts, probabilities, length, reward);
        } catch (RowSumException e) {
            throw faults.badSum(e);
        }
        count(state, length);
    }

    private void count(int from, int entries) {
        untilReport -= entries;
        if (untilReport <= 0) {
            untilReport = ENTRIES_PER_REPORT;
            Interrupted.check();
            progress.onProgress(task, (double) (from - extent.from()) / (extent.to() - extent.from()));
        }
    }

    /** Call it after a failure, before the sink's memory is freed. */
    void abandon() {
        packer.abandon();
    }

    StageFacts finish() {
        try {
            return packer.finish();
        } catch (RowSumException e) {
            throw faults.badSum(e);
        }
    }
}
