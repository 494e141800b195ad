package org.bellvec.structured.tensor;

import java.util.List;
import java.util.Objects;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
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
    private boolean wantsActions;
    private int turn;

    public void start(double[] input, int step, double discount, double rewardScale, boolean withActions) {
        tensors.out = input;
        tensors.outActions = NONE;
        tensors.outAt = 0;
        tensors.step = step;
        tensors.discount = discount;
        tensors.rewardScale = rewardScale;
        wantsActions = withActions;
        turn = 0;
    }

    /** For a batch that starts at this offset in the input of a whole pass. */
    void startBatch(Tensors whole, int batch, int offset) {
        start(whole.in, whole.step, whole.discount, whole.rewardScale, whole.outActions.length > 0);
        tensors.outActions = whole.inActions;
        tensors.outAt = offset;
        tensors.batch = batch;
    }

    /** Makes the latest result the input of this pass, and returns how many tasks must {@link #run}. */
    public int advance(Pass next) {
        boolean chooses = wantsActions && (next.chooses() || tensors.outActions.length > 0);
        int tasks = advance(next, room(values, next.size()), chooses ? room(actions, next.size()) : NONE, 0);
        turn = 1 - turn;
        return tasks;
    }

    /** The same for a batch's last pass, which writes its part of the whole result. */
    int finishBatch(Pass last, Tensors whole) {
        return advance(last, whole.out, whole.outActions, tensors.batch * last.size());
    }

    private int advance(Pass next, double[] out, double[] outActions, int outAt) {
        pass = next;
        tensors.in = tensors.out;
        tensors.inActions = tensors.outActions;
        tensors.inAt = tensors.outAt;
        tensors.out = out;
        tensors.outActions = outActions;
        tensors.outAt = outAt;
        return next.tasks();
    }

    private double[] room(double[][] arrays, int size) {
        if (arrays[turn].length < size) {
            arrays[turn] = new double[size];
        }
        return arrays[turn];
    }

    /** The other buffers are the thread's own. */
    public void run(int task, Buffers local, TensorKernels kernels) {
        Objects.requireNonNull(pass).run(task, tensors, local, kernels);
    }

    /** Runs passes on the calling thread, and returns their result. */
    public static double[] runAll(List<Pass> passes, double[] input, double discount, double rewardScale) {
        TensorKernels kernels = Sweeper.resolve(Kernels.AUTO).tensors();
        Buffers whole = new Buffers();
        Buffers local = new Buffers();
        whole.start(input, 0, discount, rewardScale, false);
        for (Pass next : passes) {
            for (int task = whole.advance(next) - 1; task >= 0; task--) {
                whole.run(task, local, kernels);
            }
        }
        return whole.values();
    }

    /** The latest result. */
    public double[] values() {
        return tensors.out;
    }

    /** The numbers of the actions that attain it; empty if they were not asked for. */
    public double[] actions() {
        return tensors.outActions;
    }
}
