package org.bellvec.cli.held;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import org.bellvec.backup.DerivedModel;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardRange;
import org.bellvec.model.StateSets;
import org.bellvec.model.TransitionVisitor;

/** A view of a model that a command may close, while its owner keeps it open. */
public final class Borrowed extends DerivedModel {
    /** The same model, with the named rewards and policies that a packed copy has lost. */
    private final Model named;

    private final boolean isTable;

    Borrowed(Model model, Model named, boolean isTable) {
        super(model);
        this.named = named;
        this.isTable = isTable;
    }

    /** Whether it was read from a table, where a misspelt name makes a terminal state. */
    public static boolean isTable(Model model) {
        return model.unwrap(Borrowed.class).filter(borrowed -> borrowed.isTable).isPresent();
    }

    @Override
    public Model withRewards(String name) {
        Model other = named.withRewards(name);
        return other.equals(named) ? this : new Borrowed(other, other, isTable);
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : model.unwrap(type);
    }

    @Override
    public List<String> rewardNames() {
        return named.rewardNames();
    }

    @Override
    public Optional<String> rewardName() {
        return named.rewardName();
    }

    @Override
    public List<String> policyNames() {
        return named.policyNames();
    }

    @Override
    public Policy policy(String name) {
        return named.policy(name);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        model.forEachTransition(step, state, action, visitor);
    }

    @Override
    public double reward(int step, int state, int action) {
        return model.reward(step, state, action);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        model.sample(step, state, action, random, outcome);
    }

    @Override
    public RewardRange rewardRange() {
        return model.rewardRange();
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
    public boolean hasRewards() {
        return model.hasRewards();
    }

    @Override
    public OptionalDouble uniformRate() {
        return model.uniformRate();
    }

    @Override
    public ModelSummary summary() {
        return model.summary();
    }
}
