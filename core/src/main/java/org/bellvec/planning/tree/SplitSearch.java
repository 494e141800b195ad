package org.bellvec.planning.tree;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bellvec.planning.tree.Costs.Tally;
import org.jspecify.annotations.Nullable;

/** Finds the split that leaves the least impurity on its two sides. */
final class SplitSearch {
    /** A rule that lists more is no longer short. */
    private static final int MOST_NAMES = 8;

    private final Sample sample;
    private final Costs costs;
    private final Tally all;
    private @Nullable Split best;
    private double least = Double.POSITIVE_INFINITY;

    private SplitSearch(Sample sample, Costs costs) {
        this.sample = sample;
        this.costs = costs;
        all = costs.tally(sample.members());
    }

    /** Empty if the situations are alike in every part. */
    static Optional<Split> best(Sample sample, Costs costs) {
        SplitSearch search = new SplitSearch(sample, costs);
        for (int part = 0; part < sample.parts.size(); part++) {
            if (sample.parts.get(part).ordered) {
                search.tryThresholds(part);
            } else {
                search.tryNames(part);
            }
        }
        return Optional.ofNullable(search.best);
    }

    private void tryThresholds(int part) {
        int[] sorted = sample.sortedBy(part);
        Tally below = costs.tally();
        for (int i = 0; i + 1 < sorted.length; i++) {
            below.add(sorted[i]);
            int point = sample.point(part, sorted[i]);
            int next = sample.point(part, sorted[i + 1]);
            if (point < next) {
                consider(new Split(part, (point + next - 1) >>> 1, List.of()), below);
            }
        }
    }

    /** Each name alone, and for each choice the names that gain most by it over the best choice for all. */
    private void tryNames(int part) {
        Map<Integer, Tally> byName = new LinkedHashMap<>();
        for (int situation : sample.sortedBy(part)) {
            byName.computeIfAbsent(sample.point(part, situation), _ -> costs.tally())
                    .add(situation);
        }
        if (byName.size() < 2) {
            return;
        }
        byName.forEach((name, tally) -> consider(new Split(part, 0, List.of(name)), tally));
        int usual = all.best();
        for (int choice = 0; choice < all.sums.length; choice++) {
            List<Gain> gains = new ArrayList<>();
            for (Map.Entry<Integer, Tally> name : byName.entrySet()) {
                double[] sums = name.getValue().sums;
                if (sums[choice] < sums[usual]) {
                    gains.add(new Gain(name.getKey(), name.getValue(), sums[usual] - sums[choice]));
                }
            }
            gains.sort(Comparator.comparingDouble(Gain::size).reversed());
            List<Gain> top = gains.subList(0, Math.min(gains.size(), Math.min(MOST_NAMES, byName.size() - 1)));
            if (top.size() > 1) {
                Tally listed = costs.tally();
                top.forEach(gain -> listed.add(gain.tally, 1));
                consider(
                        new Split(part, 0, top.stream().map(Gain::name).sorted().toList()), listed);
            }
        }
    }

    private record Gain(int name, Tally tally, double size) {}

    private void consider(Split split, Tally yes) {
        Tally no = costs.tally();
        no.add(all, 1);
        no.add(yes, -1);
        double impurity = yes.impurity() + no.impurity();
        if (impurity < least) {
            least = impurity;
            best = split;
        }
    }
}
