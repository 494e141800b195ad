package org.bellvec.model;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.Require;

/** A view of a model with another start distribution or reward noise. */
final class ModelView implements Model {
    private final Model model;
    private final StartDistribution start;
    private final RewardNoise noise;

    /** The model's own samples carry no noise. */
    ModelView(Model model, StartDistribution start, RewardNoise noise) {
        Require.startState(start.stateAt(start.size() - 1), model.states());
        this.model = model;
        this.start = start;
        this.noise = noise;
        if (!noise.isNone()) {
            noise.around(model.summary());
        }
    }

    @Override
    public StartDistribution start() {
        return start;
    }

    @Override
    public RewardNoise rewardNoise() {
        return noise;
    }

    @Override
    public Model withStart(StartDistribution other) {
        return new ModelView(model, other, noise);
    }

    @Override
    public Model withRewardNoise(RewardNoise other) {
        return new ModelView(model, start, other);
    }

    @Override
    public RewardRange rewardRange() {
        return noise.isNone() ? model.rewardRange() : noise.around(summary());
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        model.sample(step, state, action, random, outcome);
        outcome.set(outcome.next(), noise.drawSum(outcome.reward(), 1, random), outcome.done());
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
    public ModelSummary summary() {
        return model.summary();
    }

    @Override
    public void close() {
        model.close();
    }
}
