package org.bellvec.offline;

import java.util.Arrays;
import java.util.OptionalDouble;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.Variance;
import org.apache.commons.statistics.distribution.TDistribution;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.tabular.ValueRange;

/**
 * The two estimates that weigh episodes. Their intervals are Student's, with the effective sample size for the degrees of
 * freedom, and are widened by the reach of one more episode, and to hold any value for what the log cuts off. See Precup, Sutton and Singh (2000).
 */
record WeightedEstimates(ValueEstimate importanceSampling, ValueEstimate doublyRobust) {
    static WeightedEstimates of(Question question, Policy policy, LoggedEpisodes episodes, Solution estimate) {
        StepMeans means = new StepMeans(policy, question.range(), estimate);
        means.walk(episodes);
        Influence influence = new Influence(policy, question.range(), means);
        influence.walk(episodes);
        ValueEstimate weighted =
                interval(question, means, Arrays.stream(means.means()).sum(), Math.sqrt(influence.squares));
        if (means.episode == 0) {
            return new WeightedEstimates(weighted, interval(question, means, estimate.value(), 0));
        }
        Halves halves = new Halves();
        episodes.replay(halves);
        Question even = halves.question(0, question);
        Question odd = halves.question(1, question);
        try (Model ofEven = even.modelFor(policy);
                Model ofOdd = odd.modelFor(policy)) {
            DoublyRobust robust = new DoublyRobust(
                    policy,
                    question.range(),
                    new Fitted(ofOdd, odd.evaluate(ofOdd, policy)),
                    new Fitted(ofEven, even.evaluate(ofEven, policy)));
            robust.walk(episodes);
            double error = Math.sqrt(robust.variance.getAsDouble() / (double) (robust.episode + 1));
            return new WeightedEstimates(weighted, interval(question, means, robust.mean.getAsDouble(), error));
        }
    }

    private static ValueEstimate interval(Question question, StepMeans means, double value, double standardError) {
        ValueRange range = question.range();
        double lowest = range.sign() > 0 ? range.floor(0) : -range.cap(0);
        double highest = range.sign() > 0 ? range.cap(0) : -range.floor(0);
        double size = means.effectiveSampleSize();
        double radius = size < 2
                ? Double.POSITIVE_INFINITY
                : standardError
                        * TDistribution.of(size - 1)
                                .inverseSurvivalProbability(question.options().delta() / 2);
        radius += means.reachOfOneEpisode();
        return new ValueEstimate(
                Math.clamp(value, lowest, highest),
                Math.clamp(value - radius - Arrays.stream(means.roomBelow()).sum(), lowest, highest),
                Math.clamp(value + radius + Arrays.stream(means.roomAbove()).sum(), lowest, highest),
                OptionalDouble.of(size));
    }

    /** The delta method: the variance of the weighted estimate is the sum of the squares of each episode's pull on it. */
    private static final class Influence extends WeightedWalk {
        private final StepMeans first;
        private final double[] means;
        private final double[] totals;

        /** The pull of a unit of weight that earns 0 from each step on. */
        private final double[] ofStopped;

        private double pull;
        private double squares;

        Influence(Policy policy, ValueRange range, StepMeans first) {
            super(policy, range);
            this.first = first;
            means = first.means();
            totals = first.totals();
            ofStopped = new double[totals.length + 1];
            for (int step = totals.length - 1; step >= 0; step--) {
                ofStopped[step] = ofStopped[step + 1] - (totals[step] > 0 ? means[step] / totals[step] : 0);
            }
        }

        @Override
        void take(int step, int state, int action, double reward, int next, boolean over) {
            pull += weight > 0 ? weight / totals[step] * (discount * reward - means[step]) : 0;
        }

        @Override
        void finish(int length, int cutIn) {
            if (weight > 0) {
                pull += weight * ofStopped[length];
                pull += cutIn < 0 ? 0 : weight / totals[length] * discount * first.rest(length, cutIn);
            }
            squares += pull * pull;
            pull = 0;
        }
    }

    /** The counts of the even episodes, and of the odd ones. */
    private static final class Halves implements LoggedEpisodes.Visitor {
        private final LogBuilder[] builders = {new LogBuilder(), new LogBuilder()};
        private int half = 1;

        @Override
        public void visit(int step, int state, int action, double reward, int next, boolean done, double probability) {
            half = step == 0 ? 1 - half : half;
            builders[half].add(state, action, reward, next, done);
        }

        Question question(int which, Question whole) {
            TransitionLog log =
                    builders[which].build(whole.log().stateLabels(), whole.log().actionLabels());
            return new Question(log, whole.criterion(), whole.options(), whole.range());
        }
    }

    private record Fitted(Model model, Solution values) {
        double q(int step, int state, int action) {
            return model.indexOfAction(step, state, action) < 0 ? 0 : values.q(step, state, action);
        }
    }

    /** Each episode is corrected against a model of the other half, which therefore cannot have fitted its noise. */
    private static final class DoublyRobust extends WeightedWalk {
        private final ValueRange range;
        private final Fitted forEven;
        private final Fitted forOdd;
        private final Mean mean = Mean.create();
        private final Variance variance = Variance.create();
        private double sum;

        DoublyRobust(Policy policy, ValueRange range, Fitted forEven, Fitted forOdd) {
            super(policy, range);
            this.range = range;
            this.forEven = forEven;
            this.forOdd = forOdd;
        }

        @Override
        void take(int step, int state, int action, double reward, int next, boolean over) {
            Fitted fitted = episode % 2 == 0 ? forEven : forOdd;
            sum = step == 0 ? fitted.values.value(state) : sum;
            if (weight > 0) {
                double later = over ? 0 : range.discount() * fitted.values.value(step + 1, next);
                sum += weight * discount * (reward + later - fitted.q(step, state, action));
            }
        }

        @Override
        void finish(int length, int cutIn) {
            mean.accept(sum);
            variance.accept(sum);
        }
    }
}
