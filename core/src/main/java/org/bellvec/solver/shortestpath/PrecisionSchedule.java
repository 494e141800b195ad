package org.bellvec.solver.shortestpath;

import java.util.function.BooleanSupplier;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.runtime.Meter;
import org.bellvec.solver.driver.Resources;

/** Says how many digits to try next, within limits on memory and on work. Both count operations, and never the clock. */
final class PrecisionSchedule {
    private static final int MOST_BITS = 1 << 16;

    /** About a minute. */
    private static final double MOST_WORK = 1e11;

    /** The arithmetic operations in an iteration, for each pair. */
    private static final int OPERATIONS_PER_PAIR = 50;

    private static final int VECTORS = 8;

    private final Graph graph;
    private final Resources resources;
    private double work;

    PrecisionSchedule(Graph graph, Resources resources) {
        this.graph = graph;
        this.resources = resources;
    }

    boolean allows(Precision precision) {
        double numbers = (double) VECTORS * graph.states() + graph.pairs();
        return precision.bits() <= MOST_BITS
                && numbers * (double) precision.bytes() <= (double) resources.heapLimit()
                && !isSpent();
    }

    /** Runs an iteration, and returns its result. If it is in long numbers, all its work counts towards the limit. */
    boolean spend(Precision precision, BooleanSupplier iteration) {
        Meter meter = resources.meter();
        double before = meter.total();
        boolean result = iteration.getAsBoolean();
        if (precision.isLong()) {
            meter.charge((32 + 2.0 * precision.bits() / Long.SIZE) * OPERATIONS_PER_PAIR * graph.pairs());
            work += meter.total() - before;
        }
        return result;
    }

    boolean isSpent() {
        return work > MOST_WORK;
    }
}
