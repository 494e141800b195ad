package org.bellvec.model;

import java.util.OptionalInt;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.jspecify.annotations.Nullable;

/** A view of a model with another start distribution. */
final class RestartedModel implements Model, OperatorSource {
    private final Model model;
    private final StartDistribution start;

    RestartedModel(Model model, StartDistribution start) {
        start.requireWithin(model.states());
        this.model = model;
        this.start = start;
    }

    @Override
    public StartDistribution start() {
        return start;
    }

    @Override
    public Model withStart(StartDistribution other) {
        return model.withStart(other);
    }

    @Override
    public @Nullable Operator operator(int step) {
        return model instanceof OperatorSource source ? source.operator(step) : null;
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
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.forEachTransition(step, state, action, visitor);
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
    public double reward(int step, int state, int action) {
        return model.reward(step, state, action);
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
    public StateSets stateSets() {
        return model.stateSets();
    }

    @Override
    public boolean holdsCosts() {
        return model.holdsCosts();
    }

    @Override
    public ModelSummary summary() {
        return model.summary();
    }

    @Override
    public void close() {
        model.close();
    }
}
