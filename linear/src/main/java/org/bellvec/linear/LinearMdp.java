package org.bellvec.linear;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.bellvec.backup.FactoredRows;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.linear.factored.FactoredOperator;
import org.bellvec.linear.factored.Factors;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.Panels;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Require;
import org.bellvec.simd.LinearKernels;

/**
 * A model with P(s′|s,a) = ⟨φ(s,a), ν(s′)⟩ and r(s,a) = ⟨φ(s,a), θ⟩, kept in that form. A planner's sweep costs O((SA + S)d)
 * and never builds P. A low-rank model is the case where φ(s,a) is a distribution over d latent states, and each ν[z] one
 * over successors; it is sampled in O(d + log S), and any other in O(Sd). Immutable.
 */
public final class LinearMdp implements Model {
    private final List<Factors> stages;
    private final boolean stationary;
    private final int actions;
    private final ModelSummary summary;
    private final Seams seams = new Seams();

    private LinearMdp(List<Factors> stages, boolean stationary) {
        this.stages = stages;
        this.stationary = stationary;
        actions = stages.stream().mapToInt(stage -> stage.mostActions).max().orElseThrow();
        long pairs = stages.stream().mapToLong(stage -> stage.pairs).sum();
        summary = ModelSummary.of(
                pairs,
                pairs * states(),
                stages.stream().mapToLong(Factors::bytes).sum(),
                stages.stream()
                        .mapToDouble(stage -> stage.facts.lowestReward())
                        .min()
                        .orElseThrow(),
                stages.stream()
                        .mapToDouble(stage -> stage.facts.highestReward())
                        .max()
                        .orElseThrow(),
                stages.stream().mapToDouble(stage -> stage.largestRescale).max().orElseThrow(),
                stages.stream().anyMatch(stage -> stage.facts.canEnd()));
    }

    /**
     * Checks and copies the factors. Where a row sums to within 1e-5 of 1, its φ is rescaled. If a factor has a negative
     * entry, all S²A probabilities are checked, up to a limit of 10¹⁰ multiplications.
     *
     * @param phi {@code phi[state][action]}. States may have different numbers of actions, and one with none is terminal.
     * @param nu {@code nu[k][next]}
     * @throws IllegalArgumentException naming the state and action of a row that is not a distribution
     */
    public static LinearMdp of(double[][][] phi, double[][] nu, double[] theta) {
        return new LinearMdp(List.of(new Factors(phi, nu, theta)), true);
    }

    /** A model that differs by step, from stationary ones with the same S and d. */
    public static LinearMdp bySteps(List<LinearMdp> steps) {
        Require.count("number of steps", steps.size());
        for (LinearMdp step : steps) {
            if (!step.stationary
                    || step.states() != steps.getFirst().states()
                    || step.dimension() != steps.getFirst().dimension()) {
                throw new IllegalArgumentException(
                        "Each step must be stationary, with the states and dimension of the first");
            }
        }
        return new LinearMdp(steps.stream().map(step -> step.stage(0)).toList(), false);
    }

    /** The model's own φ. */
    public Features features() {
        return seams;
    }

    /**
     * 2(‖θ‖/range + Σ‖ν(s′)‖) at the worst step: the B of {@link LsviUcbOptions#theory}.
     *
     * @param returnRange the length of the interval that returns lie in
     */
    public double weightBound(double returnRange) {
        Require.positive("range of the return", returnRange);
        return stages.stream()
                .mapToDouble(stage -> 2 * (stage.thetaNorm / returnRange + stage.nuNorms))
                .max()
                .orElseThrow();
    }

    private int dimension() {
        return stages.getFirst().dimension;
    }

    private Factors stage(int step) {
        return stages.get(stationary ? 0 : step);
    }

    private Factors stage(int step, int state, int action) {
        if (action < 0 || action >= actionCount(step, state)) {
            throw new IllegalArgumentException("State '" + state + "' has no action " + action);
        }
        return stage(step);
    }

    @Override
    public int states() {
        return stages.getFirst().states;
    }

    @Override
    public int actions() {
        return actions;
    }

    @Override
    public OptionalInt steps() {
        return stationary ? OptionalInt.empty() : OptionalInt.of(stages.size());
    }

    @Override
    public int actionCount(int step, int state) {
        return stage(step).actionCounts[state];
    }

    @Override
    public double reward(int step, int state, int action) {
        return stage(step, state, action).reward(state, action);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        stage(step, state, action).visit(state, action, visitor);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        Factors stage = stage(step, state, action);
        if (stage.signed) {
            Model.super.sample(step, state, action, random, outcome);
        } else {
            outcome.set(stage.sample(state, action, random), stage.reward(state, action), false);
        }
    }

    @Override
    public StartDistribution start() {
        return StartDistribution.at(0);
    }

    @Override
    public ModelSummary summary() {
        return summary;
    }

    @Override
    public <T> Optional<T> unwrap(Class<T> type) {
        return type.isInstance(seams) ? Optional.of(type.cast(seams)) : Model.super.unwrap(type);
    }

    /** Keeps the internal interfaces off the public class. */
    private final class Seams implements OperatorSource, FactoredRows, Features {
        @Override
        public Operator operator(int step) {
            return new FactoredOperator(stage(step));
        }

        @Override
        public Expectations expectations(int step, double[] values) {
            Factors stage = stage(step);
            double[] latent = Gram.newVector(stage.dimension);
            Sweeper.resolve(Kernels.AUTO).linear().multiply(stage.nu, stage.states, values, latent);
            return (state, action) -> stage(step, state, action).dot(state, action, latent);
        }

        @Override
        public int dimension() {
            return LinearMdp.this.dimension();
        }

        @Override
        public void write(int step, int state, int action, double[] out) {
            Panels.getLane(
                    stage(step, state, action).phi[state / LinearKernels.PANEL][action],
                    state % LinearKernels.PANEL,
                    out);
        }
    }
}
