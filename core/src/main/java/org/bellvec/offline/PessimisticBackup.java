package org.bellvec.offline;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.tabular.ValueRange;

/**
 * The lowest r + γPV of each pair that the log leaves plausible. PV is the integral over t of P(V &gt; t), and each of those
 * probabilities is replaced by its lower confidence bound. What is then left of the row goes to the floor.
 */
final class PessimisticBackup {
    private final Counts counts;
    private final ValueRange range;
    private final Confidence confidence;

    /** NaN until the pair is first backed up. */
    private final double[] rewards;

    // Each pair's outcomes by descending value, and their probabilities, which change only with that order.
    private final int[] order;
    private final double[] weights;

    PessimisticBackup(Counts counts, ValueRange range, Confidence confidence) {
        this.counts = counts;
        this.range = range;
        this.confidence = confidence;
        rewards = new double[counts.pairs()];
        Arrays.fill(rewards, Double.NaN);
        order = IntStream.range(0, counts.next.length).toArray();
        weights = new double[order.length];
    }

    private void weigh(int pair) {
        int from = counts.firstOutcome[pair];
        int to = counts.firstOutcome[pair + 1];
        long seen = 0;
        long samples = counts.ofPair[pair];
        long unknown = confidence.cutOff(counts, pair).count();
        double before = 0;
        for (int i = from; i < to; i++) {
            seen += counts.ofOutcome[order[i]];
            // Endings are seen even where other outcomes are not, so a set with one counts those steps as misses.
            samples = counts.next[order[i]] < 0 ? counts.ofPair[pair] + unknown : samples;
            double atLeast = Math.max(before, confidence.ofSet(seen, i - from + 1, samples, to - from));
            weights[i] = atLeast - before;
            before = atLeast;
        }
    }

    /** No outcome, logged or not, is worth less than the floor. */
    double q(int pair, double[] values, double floor) {
        if (Double.isNaN(rewards[pair])) {
            Counts.Rewards paid = new Counts.Rewards(counts.ofPair[pair], counts.reward[pair], counts.scatter[pair])
                    .with(confidence.cutOff(counts, pair));
            double above = Math.max(0, range.sign() * paid.mean() - range.worstReward());
            rewards[pair] = range.worstReward()
                    + confidence.ofReward(above, Math.max(0, paid.scatter()), paid.count(), range.rewardWidth());
            weigh(pair);
        }
        int from = counts.firstOutcome[pair];
        int to = counts.firstOutcome[pair + 1];
        double sum = 0;
        double before = Double.POSITIVE_INFINITY;
        for (int i = from; i < to; i++) {
            double value = valueOf(order[i], values);
            if (value > before) {
                IntArrays.unstableSort(
                        order, from, to, (a, b) -> Double.compare(valueOf(b, values), valueOf(a, values)));
                weigh(pair);
                return q(pair, values, floor);
            }
            sum += weights[i] * (value - floor);
            before = value;
        }
        return rewards[pair] + range.discount() * (floor + sum);
    }

    private double valueOf(int outcome, double[] values) {
        return counts.next[outcome] < 0 ? 0 : values[counts.next[outcome]];
    }
}
