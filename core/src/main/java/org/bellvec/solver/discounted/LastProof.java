package org.bellvec.solver.discounted;

import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Iterate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a discounted method whose sweeps may be abandoned. Where they are slow enough for that, it keeps a copy of what the latest
 * whole one proved, and goes back to it. No result of an unbroken solve depends on the clock.
 */
public final class LastProof implements Iteration {
    private static final long SLOW_NANOS = 250_000_000;

    /** With the method's own vectors. */
    private static final long BYTES_PER_STATE = 100;

    private final DiscountedMethod method;
    private final Iterate iterate;
    private double @Nullable [] values;
    private int[] slots = {};

    public LastProof(DiscountedMethod method, Iterate iterate) {
        this.iterate = iterate;
        this.method = method;
    }

    @Override
    public String name() {
        return method.name();
    }

    /** Throws {@link Interrupted} if a sweep was abandoned, and there is no copy. */
    @Override
    public Proof step() {
        long started = System.nanoTime();
        try {
            Proof proof = method.step();
            if (values != null) {
                // The garbage of a new copy for each sweep would double a large solve's memory.
                System.arraycopy(iterate.values(), 0, values, 0, values.length);
                System.arraycopy(method.slots(), 0, slots, 0, slots.length);
            } else if (System.nanoTime() - started > SLOW_NANOS
                    && BYTES_PER_STATE * iterate.values().length < Memory.usableHeap()) {
                values = iterate.values().clone();
                slots = method.slots().clone();
            }
            return proof;
        } catch (Interrupted abandoned) {
            if (values == null) {
                throw abandoned;
            }
            System.arraycopy(values, 0, iterate.values(), 0, values.length);
            System.arraycopy(slots, 0, method.slots(), 0, slots.length);
            SpanBound bound = method.bound();
            return new Proof(bound.errorBound(), bound.magnitude(), false);
        }
    }

    @Override
    public void accelerate() {
        method.accelerate();
    }

    @Override
    public double fractionDone() {
        return method.fractionDone();
    }
}
