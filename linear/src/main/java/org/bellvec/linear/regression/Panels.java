package org.bellvec.linear.regression;

import static org.bellvec.simd.LinearKernels.PANEL;

import org.bellvec.simd.LinearKernels;

/** Moves single vectors in and out of the panels that {@link LinearKernels} read. */
public final class Panels {
    private Panels() {}

    public static void setLane(double[] panel, int lane, double[] vector) {
        for (int k = 0; k < vector.length; k++) {
            panel[k * PANEL + lane] = vector[k];
        }
    }

    public static void getLane(double[] panel, int lane, double[] vector) {
        for (int k = 0; k < vector.length; k++) {
            vector[k] = panel[k * PANEL + lane];
        }
    }
}
