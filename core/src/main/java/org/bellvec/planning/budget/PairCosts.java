package org.bellvec.planning.budget;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.numeric.Rounding;
import org.bellvec.packed.RewardSwap;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Patience;
import org.bellvec.runtime.Team;
import org.bellvec.solver.driver.Resources;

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
    private final double[] signs;

    /** Each view's rewards, times its sign, are one of the costs. */
    PairCosts(List<Model> views, double[] signs, Resources resources) {
        model = views.getLast();
        this.signs = signs.clone();
        long pairs = model.summary().pairs();
        Memory.grownCapacity("The budgets' costs", pairs, Double.BYTES * (views.size() + 1));
        firstPair = new int[model.states() + 1];
        for (int state = 0; state < model.states(); state++) {
            firstPair[state + 1] = firstPair[state] + model.actionCount(0, state);
        }
        means = new double[views.size()][(int) pairs];
        sizes = new double[views.size()][(int) pairs];
        exact = new boolean[views.size()];
        try (Team team = resources.team(views.size())) {
            team.run(views.size(), (index, _) -> read(views.get(index), signs[index], index));
        }
    }

    /** Sums the outcomes of one pair. */
    private static final class Payment implements TransitionVisitor {
        final CompensatedSum paid = new CompensatedSum();
        final CompensatedSum chance = new CompensatedSum();
        int outcomes;
        double size;
        double first = Double.NaN;
        boolean certain = true;

        @Override
        public void visit(int next, double probability, double reward, boolean done) {
            first = Double.isNaN(first) ? reward : first;
            certain &= reward == first && Double.isFinite(reward);
            outcomes++;
            paid.add(probability * reward);
            chance.add(probability);
            size += reward == 0 ? 0 : Rounding.scale(probability * reward);
        }
    }

    private void read(Model view, double sign, int index) {
        Patience patience = new Patience();
        boolean certain = true;
        for (int state = 0; state < model.states(); state++) {
            for (int pair = firstPair[state]; pair < firstPair[state + 1]; pair++) {
                Payment payment = new Payment();
                view.forEachTransition(0, state, model.action(0, state, pair - firstPair[state]), payment);
                means[index][pair] =
                        sign * (payment.certain ? payment.first : payment.paid.value() / payment.chance.value());
                sizes[index][pair] = payment.size;
                patience.spend(payment.outcomes);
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

    /** The pairs that a policy can take, from the start. */
    BitSet usedBy(Policy policy) {
        BitSet used = new BitSet();
        BitSet seen = new BitSet();
        IntArrayList waiting = new IntArrayList();
        IntConsumer arrive = state -> {
            if (!seen.get(state) && model.actionCount(0, state) > 0) {
                seen.set(state);
                waiting.add(state);
            }
        };
        IntStream.range(0, model.start().size()).map(model.start()::stateAt).forEach(arrive);
        while (!waiting.isEmpty()) {
            int state = waiting.popInt();
            Choices.forEach(model, policy, 0, state, (slot, action, _) -> {
                used.set(firstPair[state] + slot);
                model.forEachTransition(0, state, action, (next, probability, _, done) -> {
                    if (probability > 0 && !done) {
                        arrive.accept(next);
                    }
                });
            });
        }
        return used;
    }

    BitSet statesOf(BitSet pairs) {
        BitSet states = new BitSet();
        for (int state = 0; state < model.states(); state++) {
            states.set(state, !pairs.get(firstPair[state], firstPair[state + 1]).isEmpty());
        }
        return states;
    }

    /** The largest size of one cost among these pairs. */
    double largest(int index, BitSet pairs) {
        return pairs.stream().mapToDouble(pair -> sizes[index][pair]).max().orElse(0);
    }

    /** The same for the costs at these prices. */
    double largest(double[] prices, BitSet pairs) {
        return pairs.stream().mapToDouble(pair -> size(prices, pair)).max().orElse(0);
    }

    /** One view's own rewards in these pairs, and 0 in the others. */
    RewardSwap.Rewards only(int index, BitSet pairs) {
        double[] kept = new double[means[index].length];
        pairs.stream().forEach(pair -> kept[pair] = signs[index] * means[index][pair]);
        return byPair(kept);
    }

    /** The error of such a reward, as a share of its size. */
    double rounding(int index) {
        return exact[index] ? 0 : ROUNDINGS * ROUNDOFF;
    }

    /** The least size above 0 of any pair's cost, or 1 if it is 0 everywhere. */
    double unit(int index) {
        return Arrays.stream(sizes[index]).filter(size -> size > 0).min().orElse(1);
    }

    /** The cost with the index {@code prices.length}, plus the earlier ones at these prices, rounded down and at most the cap. */
    RewardSwap.Rewards priced(double[] prices, double cap) {
        double[] sums = means[prices.length].clone();
        for (int pair = 0; pair < sums.length; pair++) {
            for (int index = 0; index < prices.length; index++) {
                sums[pair] += prices[index] * means[index][pair];
            }
            sums[pair] = Math.min(cap, sums[pair] - (ROUNDINGS + prices.length) * ROUNDOFF * size(prices, pair));
        }
        return byPair(sums);
    }

    private double size(double[] prices, int pair) {
        double size = sizes[prices.length][pair];
        for (int index = 0; index < prices.length; index++) {
            size += prices[index] * sizes[index][pair];
        }
        return size;
    }
}
