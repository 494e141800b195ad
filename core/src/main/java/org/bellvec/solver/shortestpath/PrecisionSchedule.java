package org.bellvec.solver.shortestpath;

import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;

/** Says how many digits to try next, within limits on memory and on work. Both count operations, and never the clock. */
final class PrecisionSchedule {
    private static final int MOST_BITS = 1 << 16;

    /** In operations on 64-bit words: about a minute. */
    private static final double MOST_WORK = 1e11;

    /** The arithmetic operations in an iteration, for each pair. */
    private static final int OPERATIONS_PER_PAIR = 50;

    private static final int VECTORS = 8;

    private final Graph graph;
    private final long memoryLimit;
    private double work;

    PrecisionSchedule(Graph graph, long memoryLimit) {
        this.graph = graph;
        this.memoryLimit = memoryLimit;
    }

    boolean allows(Precision precision) {
        double numbers = (double) VECTORS * graph.states() + graph.pairs();
        return precision.bits() <= MOST_BITS
                && numbers * (double) precision.bytes() <= (double) memoryLimit
                && !isSpent();
    }

    /** Counts an iteration whose linear solver took this many multiply-adds. Only long numbers count. */
    void spend(Precision precision, long multiplyAdds) {
        if (precision.isLong()) {
            double words = (double) precision.bits() / Long.SIZE;
            double linear = 32 + 2 * words;
            work += (double) multiplyAdds * (words * words + 2 * linear) + linear * OPERATIONS_PER_PAIR * graph.pairs();
        }
    }

    boolean isSpent() {
        return work > MOST_WORK;
    }
}
