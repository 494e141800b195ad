package org.bellvec.planning.recipe;

import org.bellvec.backup.DerivedModel;
import org.bellvec.backup.RemoteRows;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.storage.RowSource;

/** A model whose episodes end, and pay 1, on entering a target. It keeps each state's actions, so policies fit both. */
final class Arrivals extends DerivedModel {
    private final Query criterion;

    Arrivals(Model model, Query criterion) {
        super(model);
        this.criterion = criterion;
    }

    /** Packs a range of its states where the rows are. */
    static RemoteRows.Derivation packing(Query criterion, long memoryLimit) {
        return (rows, from, to) -> RowSource.packRange(
                new Arrivals(rows, criterion),
                from,
                to,
                ModelOptions.defaults().withMemoryLimit(Math.min(memoryLimit, Memory.defaultLimit())));
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        if (criterion.stopsIn(state)) {
            visitor.visit(state, 1, criterion.isTarget(state) ? 1 : 0, true);
            return;
        }
        model.forEachTransition(step, state, action, (next, probability, _, done) -> {
            boolean arrives = criterion.isTarget(next);
            visitor.visit(next, probability, arrives ? 1 : 0, done || arrives);
        });
    }

    /** The counts are the model's own, and the rewards only bounded, so that no row is read. */
    @Override
    public ModelSummary summary() {
        ModelSummary own = model.summary();
        return ModelSummary.of(own.pairs(), own.transitions(), 0, 0, 1, own.largestRescale(), true);
    }
}
