package org.bellvec.solver.operator;

import org.bellvec.common.Kernels;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Memory;

/**
 * What a solve may use.
 *
 * @param memoryLimit the caller's limit on each copy of the model, and on each method's own memory
 */
public record Resources(int threads, Kernels kernels, long memoryLimit) {
    /** The bytes of heap for eliminating states, and for the digits of the values. */
    public long heapLimit() {
        return Math.min(memoryLimit, Memory.usableHeap() / 2);
    }

    /** For a model that is built on the way. */
    public ModelOptions forCopies() {
        ModelOptions defaults = ModelOptions.defaults();
        return defaults.withThreads(threads).withMemoryLimit(Math.min(memoryLimit, defaults.memoryLimit()));
    }
}
