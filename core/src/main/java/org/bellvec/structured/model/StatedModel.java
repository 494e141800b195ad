package org.bellvec.structured.model;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import org.bellvec.backup.Assumptions;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.storage.Frame;
import org.bellvec.structured.batch.AllowedActions;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Payments;

/** The model of a problem in discrete or continuous time, under one of its rewards. */
public abstract class StatedModel implements Model, OperatorSource, Assumptions {
    protected final Statement statement;
    protected final String paid;
    private final Frame frame;
    private final Definition definition;
    private final AllowedActions allowed;
    private final int steps;

    protected StatedModel(Statement statement, String paid) {
        this.statement = statement;
        this.paid = paid;
        frame = statement.frame();
        definition = statement.pairs().definition;
        allowed = statement.allowed();
        steps = definition.steps();
    }

    protected static List<String> noteOnSplits(List<Axis> splitting) {
        String names = splitting.stream().map(Axis::name).collect(Collectors.joining(", "));
        return names.isEmpty()
                ? List.of()
                : List.of("the bound is for the discretised model, which splits values between grid points (" + names
                        + ")");
    }

    /** 0 in a stationary model. */
    protected final int own(int step) {
        return definition.step == null ? 0 : Objects.checkIndex(step, steps);
    }

    protected final int available(int step, int state, int action) {
        if (indexOfAction(step, state, action) < 0) {
            frame.requirePair(state, action);
            throw new IllegalArgumentException(
                    frame.place(definition.step == null ? -1 : step, state, action) + ": the action is not allowed");
        }
        return action;
    }

    @Override
    public final int states() {
        return frame.states().size();
    }

    @Override
    public final int actions() {
        return frame.actions().size();
    }

    @Override
    public final OptionalInt steps() {
        return definition.step == null ? OptionalInt.empty() : OptionalInt.of(steps);
    }

    @Override
    public final int actionCount(int step, int state) {
        return allowed.count(own(step), Objects.checkIndex(state, states()));
    }

    @Override
    public final int action(int step, int state, int index) {
        return allowed.action(own(step), state, Objects.checkIndex(index, actionCount(step, state)));
    }

    @Override
    public final int indexOfAction(int step, int state, int action) {
        return allowed.slot(own(step), Objects.checkIndex(state, states()), action);
    }

    @Override
    public final StartDistribution start() {
        return frame.start();
    }

    @Override
    public final Labels stateLabels() {
        return frame.states();
    }

    @Override
    public final Labels actionLabels() {
        return frame.actions();
    }

    @Override
    public final StateSets stateSets() {
        return frame.sets();
    }

    @Override
    public final boolean holdsCosts() {
        return paid.equals(Payments.PAID) && frame.holdsCosts();
    }

    @Override
    public final boolean hasRewards() {
        return !paid.equals(Payments.PAID) || definition.hasRewards();
    }

    @Override
    public final List<String> rewardNames() {
        return definition.rewardNames();
    }

    @Override
    public final Optional<String> rewardName() {
        return Optional.of(paid).filter(name -> !name.equals(Payments.PAID));
    }

    @Override
    public final Model withRewards(String name) {
        // A view of other rewards knows the built-in name, other spellings, and how to word an unknown one.
        return rewardNames().contains(name)
                ? Objects.requireNonNull(statement.models().get(name))
                : withRewards((_, _, _, _) -> 0).withRewards(name);
    }

    @Override
    public final List<String> policyNames() {
        return List.copyOf(definition.policies.keySet());
    }

    @Override
    public final Policy policy(String name) {
        return definition.policies.containsKey(name) ? RuleOfThumb.of(statement, name) : Model.super.policy(name);
    }
}
