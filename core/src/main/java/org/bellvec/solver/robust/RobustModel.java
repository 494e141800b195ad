package org.bellvec.solver.robust;

import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.backup.DerivedModel;
import org.bellvec.backup.Operator;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Team;
import org.bellvec.solver.driver.Resources;

/** A model as its robust operators pay it, for one solve. Its listed rows are the model's own. */
public final class RobustModel extends DerivedModel {
    private static final double BYTES_PER_TRANSITION = 28;
    private static final double BYTES_PER_PAIR = 28;
    private static final long TRANSITIONS_PER_THREAD = 1 << 15;

    private final UncertainRows rows;
    private final ModelSummary summary;

    public RobustModel(UncertainRows rows) {
        super(rows.model());
        this.rows = rows;
        summary = model.summary();
    }

    /** Packs these states' rows for the first {@code steps} steps. */
    public List<Operator> operators(int steps, int from, int to, Resources resources) {
        double share = (double) steps / model.steps().orElse(1) * (to - from) / states();
        Memory.requireHeap(
                "The robust rows",
                share
                        * (BYTES_PER_TRANSITION * (double) summary.transitions()
                                + BYTES_PER_PAIR * (double) summary.pairs()));
        try (Team team = resources.team(summary.transitions() / TRANSITIONS_PER_THREAD)) {
            return IntStream.range(0, steps)
                    .<Operator>mapToObj(step -> new RobustOperator(rows, step, from, to, summary, team))
                    .toList();
        }
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.forEachTransition(step, state, action, visitor);
    }

    /** One of the rewards that the operator pays, for the bounds that need their size. Nature decides the expected one. */
    @Override
    public double reward(int step, int state, int action) {
        return rows.objective().sign()
                * rows.read(step, state, action, new UncertainRow()).reward(0);
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }
}
