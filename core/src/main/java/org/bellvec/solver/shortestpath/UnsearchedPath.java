package org.bellvec.solver.shortestpath;

import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Meter;
import org.bellvec.simd.Change;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.SweptRows;
import org.bellvec.solver.reduction.GraphSolution;
import org.jspecify.annotations.Nullable;

/**
 * {@link OptimisticValueIteration} on a whole model, with no look at its graph. Its two sides prove their own premise: a vector that every
 * sweep lowers shows that each endless policy loses without bound, and one that a policy raises then shows that this policy ends. So where
 * they are found, no loop need be. A terminal state counts as one more step that pays nothing.
 */
public final class UnsearchedPath implements SweptRows {
    /** It gives up after the work of so many searches of the graph. */
    private static final int SEARCHES = 2;

    private final Bellman bellman;

    private UnsearchedPath(Bellman bellman) {
        this.bellman = bellman;
    }

    /** For the best policy, or that of the given slots. The solution has slots in place of pairs, and may have an infinite error. */
    public static GraphSolution solve(
            Bellman bellman, int @Nullable [] given, double[] initial, Tolerance tolerance, Driver driver) {
        Meter meter = driver.resources().meter();
        long transitions =
                Math.min(Memory.LONGEST_ARRAY, bellman.model().summary().transitions());
        double limit = meter.total() + SEARCHES * Cost.LISTED * (double) transitions;
        OptimisticValueIteration method =
                new OptimisticValueIteration(new UnsearchedPath(bellman), given, initial, tolerance, true);
        driver.run(method, tolerance, _ -> meter.total() > limit);
        return method.best();
    }

    @Override
    public Bellman bellman() {
        return bellman;
    }

    @Override
    public double noise(Change change) {
        double before = change.largestValue() + change.largestDelta();
        return 2 * bellman.operator(0).facts().backupError(before, change.largestValue());
    }

    @Override
    public int[] pairs(int[] slots) {
        return slots.clone();
    }
}
