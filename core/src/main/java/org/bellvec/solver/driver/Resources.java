package org.bellvec.solver.driver;

import java.util.Set;
import java.util.function.Supplier;
import org.bellvec.common.Kernels;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Meter;
import org.bellvec.runtime.Team;

/**
 * What one call may use, and the count of what it has used. Every part of a solve takes its threads, its memory and the news of an
 * interrupt from here.
 *
 * @param memoryLimit the caller's limit on each copy of the model, and on each method's own memory
 * @param caller the thread whose interrupt ends the call
 * @param switchedOff the names of the solvers that a test has forbidden
 */
public record Resources(
        int threads, Kernels kernels, long memoryLimit, Thread caller, Meter meter, Set<String> switchedOff) {
    /** For a call on this thread. */
    public Resources(int threads, Kernels kernels, long memoryLimit, Set<String> switchedOff) {
        this(threads, kernels, memoryLimit, Thread.currentThread(), new Meter(), switchedOff);
    }

    /** For work that cannot be shared among threads. */
    public Resources alone() {
        return new Resources(1, kernels, memoryLimit, caller, meter, switchedOff);
    }

    /** For one of several tasks that run at once. Its count is its own, until {@link Meter#add} takes it on. */
    public Resources forTask() {
        return new Resources(1, kernels, memoryLimit, caller, new Meter(), switchedOff);
    }

    /** No more threads than are allowed, or than are of use. */
    public Team team(long useful) {
        return new Team(Math.clamp(useful, 1, threads));
    }

    /** The bytes of heap for eliminating states, and for the digits of the values. */
    public long heapLimit() {
        return Math.min(memoryLimit, Memory.usableHeap() / 2);
    }

    /** For a model that is built on the way. */
    public ModelOptions forCopies() {
        ModelOptions defaults = ModelOptions.defaults();
        return defaults.withThreads(threads).withMemoryLimit(Math.min(memoryLimit, defaults.memoryLimit()));
    }

    public boolean interrupted() {
        return caller.isInterrupted();
    }

    /** For work that has no use in part. */
    public void checkInterrupt() {
        if (interrupted()) {
            throw new Interrupted();
        }
    }

    public boolean allows(String solver) {
        return !switchedOff.contains(solver);
    }

    /** This much work, from now on. */
    public Budget budget(double work) {
        return new Budget(this, meter.total() + work);
    }

    /** Builds a copy of so many transitions, and counts that. */
    public <T> T pack(long transitions, Supplier<T> copy) {
        return meter.get("packing", () -> {
            meter.charge(Cost.LISTED * (double) transitions);
            return copy.get();
        });
    }
}
