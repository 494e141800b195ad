package org.bellvec.structured.tensor;

import java.util.List;
import org.bellvec.simd.TensorKernels;
import org.bellvec.simd.Tensors;

/**
 * Several passes, run on one <i>batch</i> of the array after another. A batch is one point of some axes that none of them works on. What
 * lies between two of the passes then never leaves a thread's cache.
 */
final class Fusion implements Pass {
    private final List<Pass> passes;
    private final int[] batches;

    /** Takes the passes for one batch, and where each batch starts in the input. */
    Fusion(List<Pass> passes, int[] batches) {
        this.passes = List.copyOf(passes);
        this.batches = batches;
    }

    @Override
    public int size() {
        return passes.getLast().size() * batches.length;
    }

    @Override
    public long work() {
        return passes.stream().mapToLong(Pass::work).sum() * batches.length;
    }

    @Override
    public int tasks() {
        return batches.length;
    }

    @Override
    public boolean chooses() {
        return passes.getLast().chooses();
    }

    @Override
    public void run(int task, Tensors tensors, Buffers local, TensorKernels kernels) {
        local.startBatch(tensors, task, batches[task]);
        for (int i = 0; i < passes.size(); i++) {
            Pass pass = passes.get(i);
            int tiles = i + 1 < passes.size() ? local.advance(pass) : local.finishBatch(pass, tensors);
            for (int tile = 0; tile < tiles; tile++) {
                local.run(tile, local, kernels);
            }
        }
    }
}
