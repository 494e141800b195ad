package org.bellvec.structured.tensor;

import java.util.List;
import java.util.Objects;
import org.bellvec.simd.TensorKernels;
import org.bellvec.simd.Tensors;
import org.jspecify.annotations.Nullable;

/** The arrays that a list of passes write in turn. */
public final class Buffers {
    private static final double[] NONE = {};

    private final Tensors tensors = new Tensors();
    private final double[][] values = {NONE, NONE};
    private final double[][] actions = {NONE, NONE};
    private @Nullable Pass pass;
    private double discount;
    private int turn;

    /** The first pass that maximises applies the discount. */
    public void start(double[] input, int step, double sweepDiscount, double rewardScale) {
        tensors.out = input;
        tensors.outActions = NONE;
        tensors.step = step;
        tensors.rewardScale = rewardScale;
        discount = sweepDiscount;
        turn = 0;
    }

    /** Makes the latest result the input of this pass, and returns how many tasks must {@link #run}. */
    public int advance(Pass next) {
        boolean maximizes = next instanceof Pass.Maximum;
        boolean chooses = maximizes || tensors.outActions.length > 0;
        pass = next;
        tensors.in = tensors.out;
        tensors.inActions = tensors.outActions;
        tensors.out = room(values, next.size());
        tensors.outActions = chooses ? room(actions, next.size()) : NONE;
        tensors.discount = discount;
        discount = maximizes ? 1 : discount;
        turn = 1 - turn;
        return next.tasks();
    }

    private double[] room(double[][] arrays, int size) {
        if (arrays[turn].length < size) {
            arrays[turn] = new double[size];
        }
        return arrays[turn];
    }

    public void run(int task, TensorKernels kernels) {
        Objects.requireNonNull(pass).run(task, tensors, kernels);
    }

    /** Runs all of them on the calling thread. */
    public void runAll(List<Pass> passes, TensorKernels kernels) {
        for (Pass next : passes) {
            for (int task = advance(next) - 1; task >= 0; task--) {
                run(task, kernels);
            }
        }
    }

    /** The latest result. */
    public double[] values() {
        return tensors.out;
    }

    /** The numbers of the actions that attain it. */
    public double[] actions() {
        return tensors.outActions;
    }
}
