package org.bellvec.planning.tree;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Weights on situations. A situation is a step and a state. */
final class Visits {
    private final Long2DoubleOpenHashMap weights = new Long2DoubleOpenHashMap();

    static int step(long situation) {
        return (int) (situation >> Integer.SIZE);
    }

    static int state(long situation) {
        return (int) situation;
    }

    void add(int step, int state, double weight) {
        if (weight > 0) {
            weights.addTo((long) step << Integer.SIZE | state, weight);
        }
    }

    /** Adds the others, scaled so that they sum to the share. */
    Visits add(double share, Visits others) {
        long[] situations = others.situations();
        double total = Arrays.stream(situations).mapToDouble(others::weight).sum();
        for (long situation : situations) {
            add(step(situation), state(situation), share * (others.weight(situation) / total));
        }
        return this;
    }

    /** Ascending. */
    long[] situations() {
        long[] situations = weights.keySet().toLongArray();
        Arrays.sort(situations);
        return situations;
    }

    double weight(long situation) {
        return weights.get(situation);
    }

    /**
     * About so many situations at most, with the same expected weights. The chance of being kept follows the root of the weight,
     * because a rare state may be where a mistake costs most.
     */
    Visits thinned(int most, RandomGenerator random) {
        if (weights.size() <= most) {
            return this;
        }
        long[] situations = situations();
        double[] roots = Arrays.stream(situations)
                .mapToDouble(situation -> Math.sqrt(weight(situation)))
                .toArray();
        double scale = most / Arrays.stream(roots).sum();
        Visits kept = new Visits();
        for (int i = 0; i < situations.length; i++) {
            double chance = Math.min(1, scale * roots[i]);
            if (random.nextDouble() < chance) {
                kept.add(step(situations[i]), state(situations[i]), weight(situations[i]) / chance);
            }
        }
        return kept;
    }
}
