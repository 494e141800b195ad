package org.bellvec.model;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.CompensatedSum;

/**
 * A finite Markov decision process whose probabilities are known. Immutable and safe to share between threads.
 *
 * <p>Each state has its own subset of the actions. A state with none is terminal and has value 0. A stationary model
 * ignores the {@code step} arguments. Get one from the package {@code org.bellvec.builder}, from a file or from the
 * catalog; or implement {@link #states}, {@link #actions} and {@link #forEachTransition} yourself, with
 * {@link #actionCount} and {@link #action} if some states lack some actions. Yours too may be called from several threads.
 */
public interface Model extends Simulator, AutoCloseable {

    /**
     * Visits the outcomes of an action, in a fixed but unspecified order.
     *
     * @throws IllegalArgumentException if the state lacks the action
     */
    void forEachTransition(int step, int state, int action, TransitionVisitor visitor);

    /** The expected reward r(s,a). */
    default double reward(int step, int state, int action) {
        CompensatedSum sum = new CompensatedSum();
        forEachTransition(step, state, action, (next, probability, reward, done) -> sum.add(probability * reward));
        return sum.value();
    }

    /** Where episodes start. By default, in state 0. */
    default StartDistribution start() {
        return StartDistribution.unspecified();
    }

    /** The names of the states. By default, their numbers. */
    default Labels stateLabels() {
        return Labels.numbered(states());
    }

    /** The names of the actions. By default, their numbers. */
    default Labels actionLabels() {
        return Labels.numbered(actions());
    }

    /** Named sets of states, such as a model checker's {@code goal}. By default, none. */
    default StateSets stateSets() {
        return StateSets.none();
    }

    /** Whether the rewards are costs, which planners refuse to maximise. */
    default boolean holdsCosts() {
        return false;
    }

    /** This model with rewards that may be maximised, whatever they are called. Closing one closes both. */
    default Model withCostsAsGains() {
        return holdsCosts() ? new ModelView(this, start(), RewardNoise.none(), false) : this;
    }

    /**
     * The rate Λ of a model in continuous time, which {@code RateModelBuilder} makes; by default, none. Its rows are those of the
     * uniformised chain: a probability of moving is a rate divided by Λ, and a reward is earned per unit of time. Λ is a power of
     * two, and at least twice the rate of leaving any state.
     */
    default OptionalDouble uniformRate() {
        return OptionalDouble.empty();
    }

    /** The names that {@link #withRewards(String)} takes, apart from the built-in one. By default, none. */
    default List<String> rewardNames() {
        return List.of();
    }

    /** The names of the rules of thumb that come with the model. By default, none. */
    default List<String> policyNames() {
        return List.of();
    }

    /**
     * The rule of thumb of that name.
     *
     * @throws IllegalArgumentException if there is none, or it takes an action that is not allowed
     */
    default Policy policy(String name) {
        throw new IllegalArgumentException("The model has no policy '" + name + "'"
                + (policyNames().isEmpty() ? "" : ". It has " + String.join(", ", policyNames())));
    }

    /** Which of the {@link #rewardNames} this model pays, if its rewards have a name. */
    default Optional<String> rewardName() {
        return Optional.empty();
    }

    /**
     * This model paying the rewards of that name. The built-in name {@code steps} pays 1 a step or a unit of time, unless the model has its own
     * rewards of that name. The two share their transitions and visit them in the same order, except that repeats of a next
     * state come apart in the one where they pay differently. Closing one closes both.
     * A planner packs a copy of the view for as long as it runs.
     *
     * @throws IllegalArgumentException if there are no such rewards, with the names that there are
     */
    default Model withRewards(String name) {
        return NamedRewards.builtIn(this, name);
    }

    /** As {@link #withRewards(String)}, for rewards without a name. They can be maximised or minimised. */
    default Model withRewards(RewardFunction rewards) {
        return NamedRewards.of(this).withRewards(rewards);
    }

    /**
     * This model with one more of the {@link #rewardNames}. It goes on paying what it paid.
     *
     * @throws IllegalArgumentException if the name is blank or taken
     */
    default Model withNamedRewards(String name, RewardFunction rewards) {
        return NamedRewards.of(this).withNamedRewards(name, rewards);
    }

    /**
     * This model with a name for the rewards that it pays, so that a view of other rewards can come back to them.
     *
     * @throws IllegalArgumentException if the name is blank, or other rewards have it
     */
    default Model withRewardName(String name) {
        return NamedRewards.of(this).withRewardName(name);
    }

    /** This model with rewards that count as costs, so that it {@link #holdsCosts}. */
    default Model withRewardsAsCosts() {
        return holdsCosts() ? this : NamedRewards.of(this).withRewardsAsCosts();
    }

    /**
     * False where none were given, as in a model checker's export of transitions alone. Such a model pays 0, and planners refuse
     * to add that up.
     */
    default boolean hasRewards() {
        return true;
    }

    /** This model with none of its rewards chosen, so that {@link #hasRewards} is false. It keeps its named ones. */
    default Model withoutRewards() {
        return NamedRewards.of(this).withoutRewards();
    }

    /** Sizes and ranges. A model that the library built knows them; any other is read once through on each call. */
    default ModelSummary summary() {
        return RowCount.of(this);
    }

    /** This model with another start. The two share their storage, so closing one closes both. */
    default Model withStart(StartDistribution start) {
        return new ModelView(this, start, RewardNoise.none());
    }

    /** How sampled rewards are drawn around the listed ones. Do not override it: it is none except in a {@link #withRewardNoise} view. */
    default RewardNoise rewardNoise() {
        return RewardNoise.none();
    }

    /** This model with random rewards of the same means. The two share their storage, so closing one closes both. */
    default Model withRewardNoise(RewardNoise noise) {
        return new ModelView(this, start(), noise);
    }

    @Override
    default RewardRange rewardRange() {
        return RewardNoise.none().around(summary());
    }

    @Override
    default int reset(RandomGenerator random) {
        return start().sample(random);
    }

    /** By default it walks along the row. A model that the library built takes constant time, from tables that it builds when first sampled. */
    @Override
    default void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        forEachTransition(step, state, action, new RowScan(random.nextDouble(), outcome));
    }

    /**
     * Frees the model's memory now, and not when it is collected. Reading stored transitions afterwards throws
     * {@link IllegalStateException}.
     */
    @Override
    default void close() {}
}
