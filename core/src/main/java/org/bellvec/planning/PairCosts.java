package org.bellvec.planning;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Memory;

/** Several costs of each pair of one model, and their sums at given prices. */
final class PairCosts {
    /** The roundings in a pair's expected cost, with those of its probabilities. */
    private static final int ROUNDINGS = 16;

    private final Model model;
    private final int[] firstPair;
    private final double[][] means;
    /** Σp·|cost|, which a mean's error is a share of. */
    private final double[][] sizes;

    /** Each view's rewards, times its sign, are one of the costs. */
    PairCosts(List<Model> views, double[] signs) {
        model = views.getLast();
        long pairs = model.summary().pairs();
        Memory.grownCapacity("The budgets' costs", pairs, Double.BYTES * (views.size() + 1));
        firstPair = new int[model.states() + 1];
        for (int state = 0; state < model.states(); state++) {
            firstPair[state + 1] = firstPair[state] + model.actionCount(0, state);
        }
        means = new double[views.size()][(int) pairs];
        sizes = new double[views.size()][(int) pairs];
        for (int index = 0; index < views.size(); index++) {
            for (int state = 0; state < model.states(); state++) {
                read(views.get(index), signs[index], state, means[index], sizes[index]);
            }
        }
    }

    private void read(Model view, double sign, int state, double[] mean, double[] size) {
        for (int slot = 0; slot < model.actionCount(0, state); slot++) {
            int pair = firstPair[state] + slot;
            CompensatedSum paid = new CompensatedSum();
            CompensatedSum chance = new CompensatedSum();
            view.forEachTransition(0, state, model.action(0, state, slot), (_, probability, reward, _) -> {
                paid.add(probability * reward);
                chance.add(probability);
                size[pair] += reward == 0 ? 0 : Rounding.scale(probability * reward);
            });
            mean[pair] = sign * paid.value() / chance.value();
        }
    }

    /** The least size above 0 of any pair's cost, or 1 if it is 0 everywhere. */
    double unit(int index) {
        return Arrays.stream(sizes[index]).filter(size -> size > 0).min().orElse(1);
    }

    /** A view that pays the cost with the index {@code prices.length}, plus the earlier ones at these prices, rounded down. */
    Model priced(double[] prices) {
        double[] sums = means[prices.length].clone();
        for (int pair = 0; pair < sums.length; pair++) {
            double size = sizes[prices.length][pair];
            for (int index = 0; index < prices.length; index++) {
                sums[pair] += prices[index] * means[index][pair];
                size += prices[index] * sizes[index][pair];
            }
            sums[pair] -= (ROUNDINGS + prices.length) * ROUNDOFF * size;
        }
        return model.withRewards(
                (_, state, action, _) -> sums[firstPair[state] + model.indexOfAction(0, state, action)]);
    }
}
