package org.bellvec.model;

import java.util.random.RandomGenerator;
import org.bellvec.runtime.Require;

/** A view of a model with another start distribution or reward noise, or whose costs count as gains. */
final class ModelView extends ForwardingModel {
    private final StartDistribution start;
    private final RewardNoise noise;
    private final boolean holdsCosts;

    /** The model's own samples carry no noise. */
    ModelView(Model model, StartDistribution start, RewardNoise noise) {
        this(model, start, noise, model.holdsCosts());
    }

    ModelView(Model model, StartDistribution start, RewardNoise noise, boolean holdsCosts) {
        super(model);
        this.holdsCosts = holdsCosts;
        Require.startState(start.stateAt(start.size() - 1), model.states());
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
    public boolean holdsCosts() {
        return holdsCosts;
    }

    @Override
    public Model withCostsAsGains() {
        return new ModelView(model, start, noise, false);
    }

    @Override
    public Model withStart(StartDistribution other) {
        return new ModelView(model, other, noise, holdsCosts);
    }

    @Override
    public Model withRewardNoise(RewardNoise other) {
        return new ModelView(model, start, other, holdsCosts);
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
    public Model withRewards(String name) {
        Model other = model.withRewards(name);
        return other.equals(model) ? this : new ModelView(other, start, RewardNoise.none());
    }

    @Override
    public Model withRewards(RewardFunction rewards) {
        return new ModelView(model.withRewards(rewards), start, RewardNoise.none());
    }

    @Override
    public Model withNamedRewards(String name, RewardFunction rewards) {
        return new ModelView(model.withNamedRewards(name, rewards), start, noise, holdsCosts);
    }

    @Override
    public Model withRewardName(String name) {
        return new ModelView(model.withRewardName(name), start, noise, holdsCosts);
    }

    @Override
    public Model withRewardsAsCosts() {
        return new ModelView(model.withRewardsAsCosts(), start, noise);
    }

    @Override
    public Model withoutRewards() {
        return new ModelView(model.withoutRewards(), start, RewardNoise.none());
    }
}
