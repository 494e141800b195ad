package org.bellvec.simd;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import jdk.incubator.vector.DoubleVector;
import java.lang.foreign.MemorySegment;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Fma.FUSED;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.ORDER;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShuffle;

/**
 * Sums gathered columns in one pass, by the gather instruction on eight lanes. The streams of successors and probabilities then
 * arrive while the values are fetched.
 */
final class VectorGather {

/** Spreads successors of three bytes over four. */
    private static final VectorShuffle<Byte> SPREAD = VectorShuffle.fromOp(ByteVector.SPECIES_256, i -> i - i / 4);

    /** Indices reach the instruction through an array. They sit in its middle, on no other thread's cache line. */
private static final int LANES_AT = 32;

private VectorGather() {}



    /** Writes eight sums for each range of cells, from {@code starts[i]} to {@code starts[i + 1]}. */
    static void sum(Block block, int[] starts, int from, int to, double[] values, int[] lanes, double[] sums, int sumsAt) {
  if (BlockSuccessors.areNarrow(block)) {
    sumNarrow(block, starts, from, to, values, lanes, sums, sumsAt);
  } else {
    sumWide(block, starts, from, to, values, lanes, sums, sumsAt);
  }
}

private static void sumWide(Block block, int[] starts, int from, int to, double[] values, int[] lanes, double[] sums, int sumsAt) {
        MemorySegment successors = block.successors();
        MemorySegment probabilities = block.probabilities();
        for (int group = from; group != to; group++) {
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (long cell = starts[group], end = starts[group + 1]; cell != end; cell += SLICE) {
                IntVector.fromMemorySegment(IntVector.SPECIES_256, successors, 4 * cell, ORDER).intoArray(lanes, LANES_AT);
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, probabilities, 8 * cell, ORDER);
                DoubleVector next = DoubleVector.fromArray(DOUBLES, values, 0, lanes, LANES_AT);
                sum = FUSED ? p.fma(next, sum) : p.mul(next).add(sum);
            }
            sum.intoArray(sums, sumsAt + group * SLICE);
        }
    }

    private static void sumNarrow(Block block, int[] starts, int from, int to, double[] values, int[] lanes, double[] sums, int sumsAt) {
        MemorySegment successors = block.successors();
        MemorySegment probabilities = block.probabilities();
        for (int group = from; group != to; group++) {
            DoubleVector sum = DoubleVector.zero(DOUBLES);
            for (long cell = starts[group], end = starts[group + 1]; cell != end; cell += SLICE) {
                ByteVector.fromMemorySegment(ByteVector.SPECIES_256, successors, 3 * cell, ORDER).rearrange(SPREAD).reinterpretAsInts().and(0xffffff).intoArray(lanes, LANES_AT);
                DoubleVector p = DoubleVector.fromMemorySegment(DOUBLES, probabilities, 8 * cell, ORDER);
                DoubleVector next = DoubleVector.fromArray(DOUBLES, values, 0, lanes, LANES_AT);
                sum = FUSED ? p.fma(next, sum) : p.mul(next).add(sum);
            }
            sum.intoArray(sums, sumsAt + group * SLICE);
        }
    }


    

    

    





}
