package org.bellvec.simd;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector width in use, and helpers for loops that are hot whenever their method is. C2 does not inline a rare call,
 * and a vector that crosses a call gets boxed.
 */
final class Vectors {
    /** No wider than a slice. */
    static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED.length() > Block.SLICE
            ? DoubleVector.SPECIES_512
            : DoubleVector.SPECIES_PREFERRED;

    static final int LANES = DOUBLES.length();

    /** Whether a slice takes two vectors or more. Kernels then work on two at a time, to keep both multipliers busy. */
    static final boolean NARROW = LANES < Block.SLICE;

    static final ByteOrder ORDER = ByteOrder.nativeOrder();

    private Vectors() {}

    static DoubleVector fma(DoubleVector a, DoubleVector b, DoubleVector c) {
        return Fma.FUSED ? a.fma(b, c) : a.mul(b).add(c);
    }

    static DoubleVector load(MemorySegment doubles, long at) {
        return DoubleVector.fromMemorySegment(DOUBLES, OffHeap.of(doubles), at * Double.BYTES, ORDER);
    }
}
