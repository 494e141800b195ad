package org.bellvec.agents;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleArrayMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * A Dirichlet posterior over each row's successors, a normal-gamma one over its mean reward, and the latest draw of both.
 *
 * <p>The Dirichlet prior spreads its weight evenly over all successors. Its share of a draw is found by stick-breaking,
 * which touches a few random successors and not all, so a drawn model is sparse.
 */
final class RowPosteriors {
    static final int STRONGEST_PRIOR = 100;

    /** Stick-breaking stops when this share of a row is left, and gives it to one last successor. */
    private static final double LAST_STICK = 1e-3;

    // The prior of a mean reward in [0,1]. These were tuned.
    private static final double PRIOR_MEAN = 0.5;
    private static final double PRIOR_VISITS = 0.1;
    private static final double PRIOR_VARIANCE = 0.01;

    private final int successorCount;
    private final double prior;
    private final double priorVariance;
    private final @Nullable Int2DoubleArrayMap[] seen;
    private final double[] visits;
    private final double[] rewardSums;
    private final double[] rewardSquares;

    private final double[] rewards;
    private final int[] rowEnds;
    private final IntArrayList successors = new IntArrayList();
    private final DoubleArrayList probabilities = new DoubleArrayList();

    RowPosteriors(int rows, int successorCount, double prior, double noise) {
        this.successorCount = successorCount;
        this.prior = prior;
        priorVariance = PRIOR_VARIANCE + noise * noise;
        seen = new Int2DoubleArrayMap[rows];
        visits = new double[rows];
        rewardSums = new double[rows];
        rewardSquares = new double[rows];
        rewards = new double[rows];
        rowEnds = new int[rows];
    }

    static double bytesPerRow(double prior) {
        return 48 + 12 * (2 - prior * StrictMath.log(LAST_STICK));
    }

    /** A linear search is no dearer than the draw, which reads the whole row in every episode. */
    void add(int row, double reward, int successor) {
        Int2DoubleArrayMap counts = seen[row];
        if (counts == null) {
            counts = new Int2DoubleArrayMap();
            seen[row] = counts;
        }
        counts.put(successor, counts.get(successor) + 1);
        visits[row]++;
        rewardSums[row] += reward;
        rewardSquares[row] += reward * reward;
    }

    void draw(RandomStream random) {
        successors.clear();
        probabilities.clear();
        for (int row = 0; row < rowEnds.length; row++) {
            drawSuccessors(seen[row], random);
            rowEnds[row] = successors.size();
            rewards[row] = drawReward(row, random);
        }
    }

    private void drawSuccessors(@Nullable Int2DoubleArrayMap counts, RandomStream random) {
        double left = 1;
        if (counts != null) {
            int first = successors.size();
            double unseen = Draws.gamma(prior, random);
            double total = unseen;
            for (var entries = counts.int2DoubleEntrySet().fastIterator(); entries.hasNext(); ) {
                var entry = entries.next();
                double weight = Draws.gamma(entry.getDoubleValue(), random);
                successors.add(entry.getIntKey());
                probabilities.add(weight);
                total += weight;
            }
            for (int i = first; i < successors.size(); i++) {
                probabilities.elements()[i] /= total;
            }
            left = unseen / total;
        }
        while (left > 0) {
            double kept = left < LAST_STICK ? 0 : left * StrictMath.pow(random.nextDouble(), 1 / prior);
            successors.add(random.nextInt(successorCount));
            probabilities.add(left - kept);
            left = kept;
        }
    }

    private double drawReward(int row, RandomStream random) {
        double weight = visits[row] + PRIOR_VISITS;
        double mean = (rewardSums[row] + PRIOR_VISITS * PRIOR_MEAN) / weight;
        double scatter = rewardSquares[row] + PRIOR_VISITS * PRIOR_MEAN * PRIOR_MEAN - weight * mean * mean;
        double variance = (priorVariance + Math.max(0, scatter) / 2) / Draws.gamma(1 + visits[row] / 2, random);
        return mean + Math.sqrt(variance / weight) * Draws.gaussian(random);
    }

    /** Writes r + P·values of the drawn model. */
    void backUp(double[] values, double[] q) {
        int[] next = successors.elements();
        double[] probability = probabilities.elements();
        int at = 0;
        for (int row = 0; row < rowEnds.length; row++) {
            double sum = rewards[row];
            for (; at < rowEnds[row]; at++) {
                sum += probability[at] * values[next[at]];
            }
            q[row] = sum;
        }
    }
}
