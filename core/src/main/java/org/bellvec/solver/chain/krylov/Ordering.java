package org.bellvec.solver.chain.krylov;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.bellvec.runtime.Chunks;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Meter;
import org.bellvec.simd.CompressedRows;

/**
 * How a chain's states are numbered and cut into parts for an {@link IncompleteLu}. It is chosen by what a sample of rows would
 * lose. The choice depends on the model alone, never on the threads.
 */
public final class Ordering {
    /** More parts make a weaker preconditioner, so their number grows with the square root of the cells. This many get two. */
    private static final double CELLS_FOR_TWO_PARTS = 40_000;

    private static final int MOST_PARTS = 8;

    /** Losing less of a row saves no further product. */
    private static final double NEARLY_EXACT = 0.03;

    /** What the likeliest paths cost beside another order: they are found anew for each chain, and read in no pattern. */
    private static final double SCATTERED = 1.7;

    private static final int MOST_SAMPLES = 256;

    private final Order order;
    private final int parts;
    private final boolean followsPaths;

    /** About the share of a row that the factors lack. */
    private final double loss;

    private Ordering(Transitions chain, Order order, boolean followsPaths) {
        this.order = order;
        parts = Math.min(chain.states(), mostParts(chain.cells()));
        this.followsPaths = followsPaths;
        loss = sampleLoss(chain);
    }

    static Ordering choose(Transitions chain, Chunks chunks, Meter meter) {
        int states = chain.states();

        Order forwards = Order.of(states, state -> state);
        List<Ordering> tried = new ArrayList<>();
        for (Order order :
                Arrays.asList(forwards, Order.of(states, state -> states - 1 - state), CuthillMcKee.order(chain))) {
            if (order != null) {
                tried.add(new Ordering(chain, order, false));
            }
        }
        Comparator<Ordering> byCost = Comparator.comparingDouble(Ordering::cost);
        if (Collections.min(tried, byCost).cost() > 2 * SCATTERED * NEARLY_EXACT) {
            tried.add(new Ordering(chain, LikeliestPaths.order(chain, chunks), true));
        }
        meter.charge(2 * Cost.INDEXED * Math.ceil(chain.cells() + states));
        return Collections.min(tried, byCost);
    }

    /** How many threads a chain can use. */
    public static int mostParts(double cells) {
        return Integer.highestOneBit(Math.clamp((long) (2 * Math.sqrt(cells / CELLS_FOR_TWO_PARTS)), 1, MOST_PARTS));
    }

    private double cost() {
        return (loss + NEARLY_EXACT) * (followsPaths ? SCATTERED : 1);
    }

    int parts() {
        return parts;
    }

    /** The lowest rank of a part. */
    int start(int part) {
        return (int) Math.ceilDiv((long) order.rankOf().length * part, parts);
    }

    /** For the chain that it was chosen for, or a later one. */
    Order of(Transitions chain, boolean later, Chunks chunks) {
        return followsPaths && later ? LikeliestPaths.order(chain, chunks) : order;
    }

    private double sampleLoss(Transitions chain) {
        double lost = 0;
        int samples = 0;
        for (double work = 0;
                samples < Math.min(MOST_SAMPLES, chain.states()) && work < chain.cells() / 8 + 1000;
                samples++) {
            // Multiples of the golden ratio spread evenly, however few are taken.
            int state = (int) ((samples + 1) * 0.6180339887498949 % 1 * chain.states());
            CompressedRows rows = chain.blockOf().apply(state);
            IntOpenHashSet own =
                    new IntOpenHashSet(rows.successors, rows.start(state), rows.start(state + 1) - rows.start(state));
            own.add(state);
            boolean filled = extent(rows, state) <= chain.widestBand(rows.start(state + 1) - rows.start(state));
            lost += share(
                    chain,
                    state,
                    next -> !isInPartOf(state, next)
                            ? 1
                            : filled || isLater(next, state)
                                    ? 0
                                    : share(
                                            chain,
                                            next,
                                            further -> isInPartOf(next, further)
                                                            && isLater(further, next)
                                                            && !own.contains(further)
                                                    ? 1
                                                    : 0));
            work += (double) own.size() * own.size();
        }
        return lost / samples;
    }

    /** The distance between the first and the last rank of a state and its successors. */
    private int extent(CompressedRows rows, int state) {
        int low = order.rankOf()[state];
        int high = low;
        for (int cell = rows.start(state); cell != rows.start(state + 1); cell++) {
            low = Math.min(low, order.rankOf()[rows.successors[cell]]);
            high = Math.max(high, order.rankOf()[rows.successors[cell]]);
        }
        return high - low;
    }

    /** The mean of a function over the other states that a state moves to. */
    private static double share(Transitions chain, int state, IntToDoubleFunction function) {
        CompressedRows rows = chain.blockOf().apply(state);
        double sum = 0;
        double leaving = Double.MIN_NORMAL;
        for (int cell = rows.start(state); cell != rows.start(state + 1); cell++) {
            if (rows.successors[cell] != state) {
                sum += rows.probabilities[cell] * function.applyAsDouble(rows.successors[cell]);
                leaving += rows.probabilities[cell];
            }
        }
        return sum / leaving;
    }

    private boolean isLater(int state, int other) {
        return order.rankOf()[state] > order.rankOf()[other];
    }

    private boolean isInPartOf(int state, int other) {
        int[] ranks = order.rankOf();
        return (long) ranks[state] * parts / ranks.length == (long) ranks[other] * parts / ranks.length;
    }
}
