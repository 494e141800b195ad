package org.bellvec.planning;

import org.jspecify.annotations.Nullable;

/** Counts the sweeps of a solve without a horizon, over all its parts, and says when they must stop. */
final class Effort {
    private static final long DEFAULT_MAX_ITERATIONS = 1_000_000;

    private final SolveOptions options;
    private long iterations;
    private @Nullable Status stop;

    Effort(SolveOptions options) {
        this.options = options;
    }

    /** Counts a sweep; returns whether another may follow. */
    boolean spend(double fractionDone) {
        options.progress().onProgress("Solving", fractionDone > 0 ? Math.min(1, fractionDone) : 0);
        if (++iterations >= options.maxIterations(DEFAULT_MAX_ITERATIONS)) {
            stop = Status.ITERATION_LIMIT;
        } else if (Problem.interrupted()) {
            stop = Status.INTERRUPTED;
        }
        return stop == null;
    }

    boolean isSpent() {
        return stop != null;
    }

    long iterations() {
        return iterations;
    }

    /** Why the tolerance was not proven. */
    Status failure() {
        return stop == null ? Status.PRECISION_LIMIT : stop;
    }
}
