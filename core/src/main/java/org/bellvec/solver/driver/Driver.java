package org.bellvec.solver.driver;

import org.bellvec.common.ProgressListener;
import org.bellvec.runtime.Interrupted;

/**
 * Runs methods, counts their iterations and their work, reports their progress, and remembers why any stopped short.
 *
 * <p>Parts that are solved one after another count as if they were solved side by side: the total is the most that any took.
 * So the limit bounds the work for each state, however many parts there are.
 */
public final class Driver {
    private final Resources resources;
    private final long limit;
    private final ProgressListener progress;
    private long beforeParts;
    private long iterations;
    private long most;
    private double partFrom;
    private double partTo = 1;
    private Stop failure = Stop.STALLED;
    private boolean cutShort;

    public Driver(Resources resources, long limit, ProgressListener progress) {
        this.resources = resources;
        this.limit = limit;
        this.progress = progress;
    }

    /** For a side problem, whose iterations and failures are its own. */
    public Driver fork() {
        return new Driver(resources, limit, progress);
    }

    /** Takes on a fork's limit or interrupt, where that leaves the answer incomplete whatever its bound. */
    public void inheritStop(Driver fork) {
        if (fork.failure != Stop.STALLED) {
            cutShort = true;
            failure = failure == Stop.INTERRUPTED ? failure : fork.failure;
        }
    }

    /** Counts a fork's iterations and its stop as its own. */
    public void adopt(Driver fork) {
        most = Math.max(most, fork.most);
        inheritStop(fork);
    }

    public boolean isCutShort() {
        return cutShort;
    }

    public Resources resources() {
        return resources;
    }

    public Stop run(Iteration method, Tolerance tolerance) {
        return run(method, tolerance, HandOver.NEVER);
    }

    /** Takes at least one step. */
    public Stop run(Iteration method, Tolerance tolerance, HandOver handOver) {
        Digits digits = new Digits();
        while (true) {
            Proof proof = resources.meter().get(method.name(), method::step);
            most = Math.max(most, ++iterations);
            double allowed = tolerance.around(proof.magnitude(), proof.error());
            double done = method.fractionDone();
            done = Double.isNaN(done) ? digits.fractionDone(proof.error(), allowed) : done;
            progress.onProgress("Solving", partFrom + done * (partTo - partFrom));
            if (proof.error() <= allowed) {
                return Stop.PROVEN;
            }
            if (proof.last() && !resources.interrupted()) {
                return Stop.STALLED;
            }
            if (!mayGoOn()) {
                return resources.interrupted() ? Stop.INTERRUPTED : Stop.ITERATION_LIMIT;
            }
            if (handOver.isDue(done)) {
                return Stop.HANDED_OVER;
            }
            accelerate(method);
        }
    }

    private void accelerate(Iteration method) {
        try {
            resources.meter().resume(method.name(), method::accelerate);
        } catch (Interrupted _) {
            // The next step proves whatever values are left, and is the last.
        }
    }

    /** Whether another iteration is allowed. Ask only when one is needed, since a refusal counts as the solve's failure. */
    public boolean mayGoOn() {
        if (resources.interrupted()) {
            failure = Stop.INTERRUPTED;
        } else if (iterations >= limit && failure != Stop.INTERRUPTED) {
            failure = Stop.ITERATION_LIMIT;
        }
        return failure != Stop.INTERRUPTED && iterations < limit;
    }

    /** Starts a series of parts, whose iterations add to those so far. */
    public void startParts() {
        beforeParts = most;
    }

    /** Starts a part that is this range of the whole, for the progress report. */
    public void startPart(double from, double to) {
        iterations = beforeParts;
        partFrom = from;
        partTo = to;
    }

    public long iterations() {
        return most;
    }

    /** Why the answer is unproven, if it is. */
    public Stop failure() {
        return failure;
    }
}
