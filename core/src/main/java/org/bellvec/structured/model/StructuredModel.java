package org.bellvec.structured.model;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.bellvec.backup.Assumptions;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.RandomRewards;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.storage.Frame;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Declaration;
import org.bellvec.structured.expectation.Structure;
import org.bellvec.structured.survey.Totals;
import org.bellvec.structured.sweep.OrderCheck;
import org.bellvec.structured.sweep.StructuredOperator;
import org.jspecify.annotations.Nullable;

/** The model of a structured problem. Each transition pays its pair's expected reward. */
final class StructuredModel implements Model, OperatorSource, Assumptions, RandomRewards {
    private final Frame frame;
    private final Structure structure;
    private final Totals totals;
    private final RowLister rows;
    private final Operator operator;
    /** What the operator could trust, and does not. */
    private final @Nullable Declaration unused;

    StructuredModel(Frame frame, Structure structure, Totals totals) {
        this.frame = frame;
        this.structure = structure;
        this.totals = totals;
        rows = new RowLister(structure, totals.corners());
        operator = new StructuredOperator(structure, totals, null);
        unused = structure.pairs().definition.declaration;
    }

    private StructuredModel(StructuredModel full, Declaration trusted) {
        frame = full.frame;
        structure = full.structure;
        totals = full.totals;
        rows = full.rows;
        operator = new StructuredOperator(structure, totals, trusted);
        unused = null;
    }

    @Override
    public Optional<Shortcut> shortcut() {
        return Optional.ofNullable(unused)
                .map(declaration -> new Shortcut(
                        declaration.toString(),
                        new StructuredModel(this, declaration),
                        new OrderCheck(structure, declaration)));
    }

    @Override
    public List<String> notes() {
        String names = totals.splitting().stream().map(Axis::name).collect(Collectors.joining(", "));
        return names.isEmpty()
                ? List.of()
                : List.of("the bound is for the discretised model, which splits values between grid points (" + names
                        + ")");
    }

    @Override
    public Operator operator(int step) {
        return operator;
    }

    @Override
    public int states() {
        return frame.states().size();
    }

    @Override
    public int actions() {
        return frame.actions().size();
    }

    @Override
    public int actionCount(int step, int state) {
        return structure.allowed().count(Objects.checkIndex(state, states()));
    }

    @Override
    public int action(int step, int state, int index) {
        return structure.allowed().action(state, Objects.checkIndex(index, actionCount(step, state)));
    }

    @Override
    public int indexOfAction(int step, int state, int action) {
        return structure.allowed().slot(Objects.checkIndex(state, states()), action);
    }

    @Override
    public double reward(int step, int state, int action) {
        return rows.reward(state, available(state, action));
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        rows.list(state, available(state, action), visitor);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        rows.sample(state, available(state, action), random, outcome);
    }

    @Override
    public double rewardSpread() {
        return structure.rewards().spread();
    }

    @Override
    public Sampler newSampler() {
        return new ShockSampler(structure.pairs());
    }

    private int available(int state, int action) {
        if (indexOfAction(0, state, action) < 0) {
            frame.requirePair(state, action);
            throw new IllegalArgumentException(frame.place(-1, state, action) + ": the action is not allowed");
        }
        return action;
    }

    @Override
    public ModelSummary summary() {
        return totals.summary();
    }

    @Override
    public StartDistribution start() {
        return frame.start();
    }

    @Override
    public Labels stateLabels() {
        return frame.states();
    }

    @Override
    public Labels actionLabels() {
        return frame.actions();
    }

    @Override
    public StateSets stateSets() {
        return frame.sets();
    }

    @Override
    public boolean holdsCosts() {
        return frame.holdsCosts();
    }
}
