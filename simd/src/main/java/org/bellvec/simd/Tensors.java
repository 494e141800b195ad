package org.bellvec.simd;

/** What a pass of a structured problem reads and writes. Beside each value may lie the number of the action that attains it. */
public final class Tensors {
    public double[] in = {};
    public double[] out = {};

    /** Empty until a pass has chosen. They are doubles, so that one mask serves a value and its action. */
    public double[] inActions = {};

    public double[] outActions = {};
    public double discount = 1;
    public double rewardScale;
    public int step;
}
