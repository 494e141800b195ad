package org.bellvec.simd;

/** What a pass of a structured problem reads and writes. Beside each value may lie the number of the action that attains it. */
public final class Tensors {
    public double[] in = {};
    public double[] out = {};

    /** Empty until a pass has chosen, or if nobody asks. They are doubles, so that one mask serves a value and its action. */
    public double[] inActions = {};

    public double[] outActions = {};
    /** Where the arrays start, and which of a pass's batches they hold. */
    public int inAt;

    public int outAt;
    public int batch;
    public double discount = 1;
    public double rewardScale;
    public int step;
}
