package org.bellvec.structured.events;

import static org.bellvec.structured.events.EventTable.BLOCK;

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

/** The backup of a problem in continuous time, a block of its table at a time. */
final class EventOperator implements Operator {
    private final EventTable table;
    private final int name;
    private final RowFacts facts;
    private final Model model;
    private final Supplier<EventBackup> newBackup;

    /** The model lists the same rows. */
    EventOperator(EventTable table, int name, RowFacts facts, Model model) {
        this.table = table;
        this.name = name;
        this.facts = facts;
        this.model = model;
        newBackup = () -> new EventBackup(table, name);
    }

    @Override
    public int blocks() {
        return table.options.length;
    }

    @Override
    public int firstState(int block) {
        return (int) Math.min((long) block * BLOCK, Block.padded(model.states()));
    }

    @Override
    public long work() {
        return (long) (Cost.INDEXED * (double) table.moves);
    }

    /** About what a sweep under a policy takes. */
    @Override
    public long sharedWork() {
        return Math.min(work(), (long) (Cost.INDEXED * model.states() * (table.longestRow + table.groups.size())));
    }

    @Override
    public RowFacts facts() {
        return facts;
    }

    @Override
    public boolean hasEndings() {
        return false;
    }

    @Override
    public long fingerprint() {
        return table.fingerprint(name);
    }

    @Override
    public Layout layout() {
        return Layout.of(table.statement.allowed().slotsAreActions(), false);
    }

    @Override
    public PolicyRows underPolicy(long spareBytes) {
        return ListedRows.of(this, model, spareBytes);
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        scratch.local(this, EventBackup.class, newBackup).backUp(block, sweep);
    }
}
