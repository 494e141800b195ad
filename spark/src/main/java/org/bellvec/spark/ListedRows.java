package org.bellvec.spark;

import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.bellvec.backup.DerivedModel;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.ActionSets;
import org.bellvec.storage.MatrixFreeModel;

/** The source of a distributed model, with what the partitions have found out about it. So listing some rows does not check them all. */
final class ListedRows extends DerivedModel {
    /** What is sent to an executor that has the source. */
    record Known(List<ActionSets> actionSets, long pairs, long transitions, double largestRescale)
            implements Serializable {}

    private final Known known;

    ListedRows(Model source, Known known) {
        super(source);
        this.known = known;
    }

    private ActionSets actionSets(int step) {
        return known.actionSets().get(steps().isEmpty() ? 0 : step);
    }

    @Override
    public int actionCount(int step, int state) {
        return actionSets(step).count(state);
    }

    @Override
    public int action(int step, int state, int index) {
        return actionSets(step).action(state, index);
    }

    @Override
    public int indexOfAction(int step, int state, int action) {
        return actionSets(step).slot(state, action);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.unwrap(MatrixFreeModel.class)
                .ifPresentOrElse(
                        rows -> rows.list(state, action, known.largestRescale() > 0, visitor),
                        () -> model.forEachTransition(step, state, action, visitor));
    }

    /** It says nothing of the rewards. */
    @Override
    public ModelSummary summary() {
        return ModelSummary.of(
                known.pairs(),
                known.transitions(),
                0,
                -Double.MAX_VALUE,
                Double.MAX_VALUE,
                known.largestRescale(),
                true);
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type == Intervals.class ? model.unwrap(type) : super.unwrap(type);
    }
}
