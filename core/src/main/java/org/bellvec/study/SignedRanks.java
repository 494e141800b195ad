package org.bellvec.study;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.apache.commons.statistics.inference.WilcoxonSignedRankTest;

/**
 * The two-sided Wilcoxon signed-rank test, by the exact distribution over all choices of signs. Tied sizes share their mean
 * rank. Commons Statistics turns to a normal approximation at the first tie, which is wrong for a few seeds. See Wilcoxon (1945).
 */
final class SignedRanks {
    /** The exact test takes n³/4 steps. Past this many pairs the approximation is good. */
    private static final int MOST_EXACT = 1000;

    private SignedRanks() {}

    /** Differences of 0 are left out. */
    static double pValue(double[] differences) {
        double[] bySize = bySize(differences);
        int n = bySize.length;
        if (n > MOST_EXACT) {
            return WilcoxonSignedRankTest.withDefaults().test(bySize).getPValue();
        }
        int[] ranks = ranks(bySize);
        int positive =
                IntStream.range(0, n).map(i -> bySize[i] > 0 ? ranks[i] : 0).sum();
        return Math.min(1, 2 * lowerTail(ranks, Math.min(positive, n * (n + 1) - positive)));
    }

    /** Whether the positive differences outrank the negative ones. */
    static boolean leansPositive(double[] differences) {
        double[] bySize = bySize(differences);
        int[] ranks = ranks(bySize);
        return IntStream.range(0, ranks.length)
                        .mapToLong(i -> bySize[i] > 0 ? ranks[i] : -ranks[i])
                        .sum()
                > 0;
    }

    private static double[] bySize(double[] differences) {
        return Arrays.stream(differences)
                .filter(difference -> difference != 0)
                .boxed()
                .sorted(Comparator.comparingDouble(Math::abs))
                .mapToDouble(Double::doubleValue)
                .toArray();
    }

    private static int[] ranks(double[] bySize) {
        int n = bySize.length;
        // Ranks are doubled, which makes the mean ones whole.
        int[] ranks = new int[n];
        for (int first = 0, end = 0; first < n; first = end) {
            while (end < n && Double.compare(Math.abs(bySize[end]), Math.abs(bySize[first])) == 0) {
                end++;
            }
            for (int i = first; i < end; i++) {
                ranks[i] = first + 1 + end;
            }
        }
        return ranks;
    }

    /** The probability that a random subset of the ranks sums to at most the limit. */
    private static double lowerTail(int[] ranks, int limit) {
        double[] chances = new double[limit + 1];
        chances[0] = 1;
        int reach = 0;
        for (int rank : ranks) {
            reach = Math.min(limit, reach + rank);
            for (int sum = reach; sum >= 0; sum--) {
                chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
            }
        }
        return Arrays.stream(chances).sum();
    }
}
