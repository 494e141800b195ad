package org.bellvec.planning;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bellvec.model.Model;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.numeric.Rounding;
import org.bellvec.packed.RewardSwap;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Team;

/** Several costs of each pair of one model, and their sums at given prices. */
final class PairCosts {
    /** The roundings in a pair's expected cost, with those of its probabilities. */
    private static final int ROUNDINGS = 16;

    private final Model model;
    private final int[] firstPair;
    private final double[][] means;
    /** Σp·|cost|, which a mean's error is a share of. */
    private final double[][] sizes;

    private final boolean[] exact;

    /** Each view's rewards, times its sign, are one of the costs. */
    PairCosts(List<Model> views, double[] signs, int threads) {
        model = views.getLast();
        long pairs = model.summary().pairs();
        Memory.grownCapacity("The budgets' costs", pairs, Double.BYTES * (views.size() + 1));
        firstPair = new int[model.states() + 1];
        for (int state = 0; state < model.states(); state++) {
            firstPair[state + 1] = firstPair[state] + model.actionCount(0, state);
        }
        means = new double[views.size()][(int) pairs];
        sizes = new double[views.size()][(int) pairs];
        exact = new boolean[views.size()];
        try (Team team = new Team(Math.min(threads, views.size()))) {
            team.run(views.size(), (index, _) -> read(views.get(index), signs[index], index));
        }
    }

    /** Sums the outcomes of one pair. */
    private static final class Payment implements TransitionVisitor {
        final CompensatedSum paid = new CompensatedSum();
        final CompensatedSum chance = new CompensatedSum();
        double size;
        double first = Double.NaN;
        boolean certain = true;

        @Override
        public void visit(int next, double probability, double reward, boolean done) {
            first = Double.isNaN(first) ? reward : first;
            certain &= reward == first && Double.isFinite(reward);
            paid.add(probability * reward);
            chance.add(probability);
            size += reward == 0 ? 0 : Rounding.scale(probability * reward);
        }
    }

    private void read(Model view, double sign, int index) {
        boolean certain = true;
        for (int state = 0; state < model.states(); state++) {
            for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
                Payment payment = new Payment();
                view.forEachTransition(0, state, model.action(0, state, pair - firstPair[state]), payment);
                means[index][pair] =
                        sign * (payment.certain ? payment.first : payment.paid.value() / payment.chance.value());
                sizes[index][pair] = payment.size;
                certain &= payment.certain;
            }
        }
        exact[index] = certain;
    }

    /** One cost of each pair, unless it differs among some pair's outcomes, so that its mean is rounded. */
    Optional<RewardSwap.Rewards> exactly(int index) {
        return exact[index] ? Optional.of(byPair(means[index])) : Optional.empty();
    }

    private RewardSwap.Rewards byPair(double[] costs) {
        return (state, slot) -> costs[firstPair[state] + slot];
    }

    /** The least size above 0 of any pair's cost, or 1 if it is 0 everywhere. */
    double unit(int index) {
        return Arrays.stream(sizes[index]).filter(size -> size > 0).min().orElse(1);
    }

    /** The cost with the index {@code prices.length}, plus the earlier ones at these prices, rounded down. */
    RewardSwap.Rewards priced(double[] prices) {
        double[] sums = means[prices.length].clone();
        for (int pair = 0; pair < sums.length; pair++) {
            double size = sizes[prices.length][pair];
            for (int index = 0; index < prices.length; index++) {
                sums[pair] += prices[index] * means[index][pair];
                size += prices[index] * sizes[index][pair];
            }
            sums[pair] -= (ROUNDINGS + prices.length) * ROUNDOFF * size;
        }
        return byPair(sums);
    }
}
