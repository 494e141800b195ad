package org.bellvec.solver.robust;

import java.util.Arrays;
import java.util.OptionalInt;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Team;

/** A model's states and actions with robust operators, for one solve. Its listed rows are the model's own. */
public final class RobustModel implements Model, OperatorSource {
    private static final double BYTES_PER_TRANSITION = 28;
    private static final double BYTES_PER_PAIR = 28;
    private static final long TRANSITIONS_PER_THREAD = 1 << 15;

    private final Model model;
    private final ModelSummary summary;
    private final Operator[] operators;

    /** Packs the first {@code steps} steps. */
    public RobustModel(UncertainRows rows, int steps, int threads) {
        model = rows.model();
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
    public int states() {
        return model.states();
    }

    @Override
    public int actions() {
        return model.actions();
    }

    @Override
    public OptionalInt steps() {
        return model.steps();
    }

    @Override
    public int actionCount(int step, int state) {
        return model.actionCount(step, state);
    }

    @Override
    public int action(int step, int state, int index) {
        return model.action(step, state, index);
    }

    @Override
    public int indexOfAction(int step, int state, int action) {
        return model.indexOfAction(step, state, action);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.forEachTransition(step, state, action, visitor);
    }

    @Override
    public Labels stateLabels() {
        return model.stateLabels();
    }

    @Override
    public Labels actionLabels() {
        return model.actionLabels();
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }
}
