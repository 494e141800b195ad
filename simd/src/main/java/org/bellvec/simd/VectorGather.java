package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.ORDER;

import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;

/**
 * Sums gathered columns in one pass, by the gather instruction on eight lanes. The streams of successors and probabilities then
 * arrive while the values are fetched.
 */
final class VectorGather {
    /** Indices reach the instruction through an array. They sit in its middle, on no other thread's cache line. */
    static final int MIDDLE = 32;

    private VectorGather() {}

    /** Writes eight sums for each range of cells from {@code starts[i]} to {@code starts[i + 1]}. The successors are not narrow. */
    static void sum(
            Block block, int[] starts, int from, int to, double[] values, int[] lanes, double[] sums, int sumsAt) {
        MemorySegment successors = block.successors();
        MemorySegment probabilities = block.probabilities();

        for (int group = from; group != to; group++) {
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (long cell = starts[group], end = starts[group + 1]; cell != end; cell += SLICE) {
                IntVector.fromMemorySegment(IntVector.SPECIES_256, successors, 4 * cell, ORDER)
                        .intoArray(lanes, MIDDLE);
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, probabilities, 8 * cell, ORDER);
                DoubleVector next = DoubleVector.fromArray(DOUBLES, values, 0, lanes, MIDDLE);
                sum = FUSED ? p.fma(next, sum) : p.mul(next).add(sum);
            }
            sum.intoArray(sums, sumsAt + group * SLICE);
        }
    }
}
