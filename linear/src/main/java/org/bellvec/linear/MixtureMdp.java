package org.bellvec.linear;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.linear.factored.MixtureOperator;
import org.bellvec.linear.posterior.Hypotheses;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Require;

/**
 * A model with P = ΣwⱼPⱼ and R = ΣwⱼRⱼ: at every step one of d base models is drawn, and gives the outcome. It holds its
 * bases and no P of its own, so a sweep costs one of each base, on one thread. It takes its start and labels from the
 * first. Closing it leaves the bases open. Immutable.
 */
public final class MixtureMdp implements Model {
    private final List<Model> bases;
    private final double[] weights;
    private final Model first;
    private final ModelSummary summary;
    private final OperatorSource operators = this::operator;

    private MixtureMdp(List<Model> bases, double[] given, ModelSummary summary) {
        if (given.length != bases.size()) {
            throw new IllegalArgumentException(
                    "There are " + given.length + " weights for " + bases.size() + " models");
        }
        CompensatedSum total = new CompensatedSum();
        for (double weight : given) {
            total.add(Require.nonNegative("weight", weight));
        }
        if (!Distributions.sumsToOne(total.value(), given.length, Distributions.SUM_TOLERANCE)) {
            throw new IllegalArgumentException("The weights sum to " + total.value() + ", not 1");
        }
        this.bases = bases;
        this.summary = summary;
        weights = Arrays.stream(given).map(weight -> weight / total.value()).toArray();
        first = bases.getFirst();
    }

    /**
     * Mixes models that have the same states, steps and actions. One of your own class is packed first.
     *
     * @param weights at least 0, and summing to within 1e-5 of 1
     */
    public static MixtureMdp of(List<? extends Model> bases, double[] weights) {
        Require.count("number of models", bases.size());
        Model first = bases.getFirst();
        if (!bases.stream()
                .allMatch(base ->
                        base.steps().equals(first.steps()) && base.rewardNoise().isNone())) {
            throw new IllegalArgumentException(
                    "The models must cover the same steps. Reward noise goes on the mixture, not on them");
        }
        Hypotheses.requireLike(first, bases, first.steps().orElse(1));
        List<Model> packed = bases.stream()
                .map(base -> base.unwrap(OperatorSource.class).isPresent()
                        ? (Model) base
                        : ModelBuilder.copyOf(base, ModelOptions.defaults().withThreads(1)))
                .toList();
        List<ModelSummary> parts = packed.stream().map(Model::summary).toList();
        ModelSummary summary = ModelSummary.of(
                parts.getFirst().pairs(),
                parts.stream().mapToLong(ModelSummary::transitions).sum(),
                parts.stream().mapToLong(ModelSummary::bytes).sum(),
                parts.stream().mapToDouble(ModelSummary::lowestReward).min().orElseThrow(),
                parts.stream().mapToDouble(ModelSummary::highestReward).max().orElseThrow(),
                parts.stream().mapToDouble(ModelSummary::largestRescale).max().orElseThrow(),
                parts.stream().anyMatch(ModelSummary::canEnd));
        return new MixtureMdp(packed, weights, summary);
    }

    /** The same bases with other weights. */
    public MixtureMdp withWeights(double[] other) {
        return new MixtureMdp(bases, other, summary);
    }

    /** The base models. */
    public List<Model> bases() {
        return bases;
    }

    /** A copy of the weights. */
    public double[] weights() {
        return weights.clone();
    }

    private Operator operator(int step) {
        return new MixtureOperator(
                first,
                step,
                bases.stream()
                        .map(base ->
                                base.unwrap(OperatorSource.class).orElseThrow().operator(step))
                        .toList(),
                weights);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        for (int j = 0; j < weights.length; j++) {
            double weight = weights[j];
            if (weight > 0) {
                bases.get(j)
                        .forEachTransition(
                                step,
                                state,
                                action,
                                (next, probability, reward, done) ->
                                        visitor.visit(next, weight * probability, reward, done));
            }
        }
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        bases.get(Draws.index(weights, random)).sample(step, state, action, random, outcome);
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type == OperatorSource.class ? Optional.of(type.cast(operators)) : Model.super.unwrap(type);
    }

    @Override
    public int states() {
        return first.states();
    }

    @Override
    public int actions() {
        return first.actions();
    }

    @Override
    public OptionalInt steps() {
        return first.steps();
    }

    @Override
    public int actionCount(int step, int state) {
        return first.actionCount(step, state);
    }

    @Override
    public int action(int step, int state, int index) {
        return first.action(step, state, index);
    }

    @Override
    public StartDistribution start() {
        return first.start();
    }

    @Override
    public Labels stateLabels() {
        return first.stateLabels();
    }

    @Override
    public Labels actionLabels() {
        return first.actionLabels();
    }

    @Override
    public boolean holdsCosts() {
        return first.holdsCosts();
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }
}
