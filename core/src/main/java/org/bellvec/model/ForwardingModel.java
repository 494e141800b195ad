package org.bellvec.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/** What all views share: they pass every question on to their model, and override what they change. */
abstract class ForwardingModel implements Model {
    final Model model;

    ForwardingModel(Model model) {
        this.model = model;
    }

    @Override
    public StartDistribution start() {
        return model.start();
    }

    @Override
    public RewardRange rewardRange() {
        return model.rewardRange();
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        model.sample(step, state, action, random, outcome);
    }

    @Override
    public List<String> rewardNames() {
        return model.rewardNames();
    }

    @Override
    public List<String> policyNames() {
        return model.policyNames();
    }

    @Override
    public Policy policy(String name) {
        return model.policy(name);
    }

    @Override
    public boolean hasRewards() {
        return model.hasRewards();
    }

    @Override
    public Optional<String> rewardName() {
        return model.rewardName();
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type.isInstance(this) ? Optional.of(type.cast(this)) : model.unwrap(type);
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
    public OptionalDouble uniformRate() {
        return model.uniformRate();
    }

    @Override
    public ModelSummary summary() {
        return model.summary();
    }

    @Override
    public void close() {
        model.close();
    }

    @Override
    public String toString() {
        return model.toString();
    }
}
