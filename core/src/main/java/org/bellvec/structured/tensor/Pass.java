package org.bellvec.structured.tensor;

import org.bellvec.runtime.Cost;
import org.bellvec.simd.Block;
import org.bellvec.simd.TensorKernels;
import org.bellvec.simd.Tensors;

/** Turns one array into another, in tasks that can be done at the same time. */
public interface Pass {
    /** The {@link Cost} of a multiply-add or a comparison in rows of this width. */
    static double price(double width) {
        return width < Block.SLICE ? Cost.INDEXED : 1 + Block.SLICE / width;
    }

    /** Of its results. */
    int size();

    long work();

    int tasks();

    /** Whether it maximises, and so has actions to write. */
    default boolean chooses() {
        return false;
    }

    /** The buffers are the thread's own. */
    void run(int task, Tensors tensors, Buffers local, TensorKernels kernels);
}
