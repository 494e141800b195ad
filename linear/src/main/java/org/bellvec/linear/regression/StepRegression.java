package org.bellvec.linear.regression;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.Arrays;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.LinearKernels;

/**
 * One step's regression of r + V(s′) on φ, for whatever V comes. It keeps z = Σφr and M[s′] = Σφ over the transitions
 * into s′, so that w = Σ⁻¹(z + Σ M[s′]V(s′)) costs the same however many episodes came before.
 */
public final class StepRegression {
    public final InverseCholesky gram;
    private final LinearKernels kernels;
    private final double[] byReward;

    /** M, with a feature in each lane: whole panels of them, and then the rest in slices. */
    private final double[][] bySuccessor;

    private final int panels;
    private int capacity;
    private final double[] rightSide;
    private int successors;
    private boolean ended;

    public StepRegression(int dimension, double lambda, LinearKernels kernels) {
        this.kernels = kernels;
        gram = new InverseCholesky(dimension, lambda, kernels);
        byReward = new double[dimension];
        panels = dimension / PANEL;
        bySuccessor = new double[panels + Math.ceilDiv(dimension % PANEL, SLICE)][0];
        rightSide = Gram.newVector(dimension);
    }

    /** A negative successor is an ending. */
    public void add(double[] features, double reward, int successor) {
        if ((successor | 3) >= capacity) {
            capacity = Memory.grownCapacity("The regression's data", (successor + 4L) * PANEL, Double.BYTES) / PANEL;
            Arrays.setAll(bySuccessor, part -> Arrays.copyOf(bySuccessor[part], capacity * width(part)));
        }
        ended |= successor < 0;
        successors = Math.max(successors, successor + 1);
        for (int k = 0; k < features.length; k++) {
            byReward[k] += features[k] * reward;
        }
        for (int part = 0, first = 0; successor >= 0 && part < bySuccessor.length; first += width(part++)) {
            double[] sums = bySuccessor[part];
            int at = successor * width(part);
            for (int lane = 0, lanes = Math.min(width(part), features.length - first); lane < lanes; lane++) {
                sums[at + lane] += features[first + lane];
            }
        }
        gram.add(features);
    }

    /** Whether any transition was an ending. */
    public boolean hasEnded() {
        return ended;
    }

    /** The values are finite, up to a multiple of four. */
    public void fit(double[] successorValues, double[] weights) {
        for (int part = 0, first = 0; part < bySuccessor.length; first += width(part++)) {
            if (part < panels) {
                kernels.dot(bySuccessor[part], successors, successorValues, rightSide, first);
            } else {
                kernels.combine(bySuccessor[part], successors, successorValues, rightSide, first);
            }
        }
        for (int k = 0; k < byReward.length; k++) {
            rightSide[k] += byReward[k];
        }
        gram.solve(rightSide, weights);
    }

    private int width(int part) {
        return part < panels ? PANEL : SLICE;
    }
}
