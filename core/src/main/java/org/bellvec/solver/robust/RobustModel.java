package org.bellvec.solver.robust;

import java.util.Arrays;
import org.bellvec.backup.DerivedModel;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Team;

/** A model's states and actions with robust operators, for one solve. Its listed rows are the model's own. */
public final class RobustModel extends DerivedModel implements OperatorSource {
    private static final double BYTES_PER_TRANSITION = 28;
    private static final double BYTES_PER_PAIR = 28;
    private static final long TRANSITIONS_PER_THREAD = 1 << 15;

    private final UncertainRows rows;
    private final ModelSummary summary;
    private final Operator[] operators;

    /** Packs the first {@code steps} steps. */
    public RobustModel(UncertainRows rows, int steps, int threads) {
        super(rows.model());
        this.rows = rows;
        summary = model.summary();
        double share = (double) steps / model.steps().orElse(1);
        Memory.requireHeap(
                "The robust rows",
                share
                        * (BYTES_PER_TRANSITION * (double) summary.transitions()
                                + BYTES_PER_PAIR * (double) summary.pairs()));
        operators = new Operator[steps];
        try (Team team = new Team(Math.clamp(summary.transitions() / TRANSITIONS_PER_THREAD, 1, threads))) {
            Arrays.setAll(operators, step -> new RobustOperator(rows, step, summary, team));
        }
    }

    @Override
    public Operator operator(int step) {
        return operators[step];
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
