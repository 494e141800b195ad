package org.bellvec.simd;

/** The one switch between fused and separate multiply-add. Without the instruction, Math.fma uses BigDecimal. */
public final class Fma {
    static final boolean FUSED = Jvm.hasFma();

    private Fma() {}

    /** Returns a·b + c, rounded as the kernels round it. */
    public static double of(double a, double b, double c) {
        return FUSED ? Math.fma(a, b, c) : a * b + c;
    }
}
