package org.bellvec.model;

import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.RepeatRewards;
import org.jspecify.annotations.Nullable;

/** A model's transitions with other rewards. */
final class RewardView extends ForwardingModel {
    private final RewardFunction rewards;
    private volatile @Nullable ModelSummary summary;

    RewardView(Model model, RewardFunction rewards) {
        super(model instanceof RewardView view ? view.model : model);
        this.rewards = Objects.requireNonNull(rewards, "rewards");
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        if (rewards instanceof RepeatRewards repeats && repeats.lists(step, state, action)) {
            repeats.forEachOutcome(step, state, action, visitor::visit);
            return;
        }
        model.forEachTransition(
                step,
                state,
                action,
                (next, probability, _, done) ->
                        visitor.visit(next, probability, rewards.reward(step, state, action, next), done));
    }

    @Override
    public double reward(int step, int state, int action) {
        Mean mean = new Mean();
        forEachTransition(step, state, action, mean);
        return mean.lowest == mean.highest ? mean.lowest : mean.sum.value();
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        if (rewards instanceof RepeatRewards repeats && repeats.lists(step, state, action)) {
            forEachTransition(step, state, action, new RowScan(random.nextDouble(), outcome));
            return;
        }
        model.sample(step, state, action, random, outcome);
        outcome.set(outcome.next(), rewards.reward(step, state, action, outcome.next()), outcome.done());
    }

    @Override
    public boolean holdsCosts() {
        return false;
    }

    @Override
    public boolean hasRewards() {
        return true;
    }

    @Override
    public RewardRange rewardRange() {
        return RewardNoise.none().around(summary());
    }

    @Override
    public ModelSummary summary() {
        ModelSummary known = summary;
        if (known == null) {
            ModelSummary rows = model.summary();
            ModelSummary paid = RowCount.of(this);
            known = ModelSummary.of(
                    rows.pairs(),
                    rows.transitions(),
                    rows.bytes(),
                    paid.lowestReward(),
                    paid.highestReward(),
                    rows.largestRescale(),
                    rows.canEnd());
            summary = known;
        }
        return known;
    }

    /** The model's storage and operators hold its own rewards, so they stay hidden. */
    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        if (type == Intervals.class) {
            return model.unwrap(Intervals.class).map(this::paying).map(type::cast);
        }
        return type.isInstance(this) ? Optional.of(type.cast(this)) : Optional.empty();
    }

    private Intervals paying(Intervals intervals) {
        return (step, state, action, visitor) -> intervals.forEachInterval(
                step,
                state,
                action,
                (next, lower, upper, _, done) ->
                        visitor.visit(next, lower, upper, rewards.reward(step, state, action, next), done));
    }

    /** A reward that all outcomes share is kept exactly. */
    private static final class Mean implements TransitionVisitor {
        final CompensatedSum sum = new CompensatedSum();
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;

        @Override
        public void visit(int next, double probability, double reward, boolean done) {
            if (probability > 0) {
                sum.add(probability * reward);
                lowest = Math.min(lowest, reward);
                highest = Math.max(highest, reward);
            }
        }
    }
}
