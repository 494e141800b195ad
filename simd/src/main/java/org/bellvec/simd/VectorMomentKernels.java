package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.NARROW;
import static org.bellvec.simd.Vectors.fma;

import jdk.incubator.vector.DoubleVector;

/** A panel's moments with one row in each lane. */
final class VectorMomentKernels extends MomentKernels {
    @Override
    public void sumPanel(
            double[] counts, int[] successors, int columns, double[] values, double[] sums, double[] squares, int at) {
        for (int lane = 0; lane < SLICE; lane += 2 * LANES) {
            sumLanes(counts, successors, columns, values, sums, squares, at, lane);
        }
    }

    private static void sumLanes(
            double[] counts,
            int[] successors,
            int columns,
            double[] values,
            double[] sums,
            double[] squares,
            int at,
            int lane) {
        DoubleVector zero = DoubleVector.zero(DOUBLES);
        DoubleVector evenSum = zero;
        DoubleVector oddSum = zero;
        DoubleVector evenSquares = zero;
        DoubleVector oddSquares = zero;
        DoubleVector highEvenSum = zero;
        DoubleVector highOddSum = zero;
        DoubleVector highEvenSquares = zero;
        DoubleVector highOddSquares = zero;
        for (int column = 0; column < columns; column += 2) {
            DoubleVector even = DoubleVector.broadcast(DOUBLES, values[successors[column]]);
            DoubleVector odd = DoubleVector.broadcast(DOUBLES, values[successors[column + 1]]);
            int cell = column * SLICE + lane;
            DoubleVector evenTerm =
                    DoubleVector.fromArray(DOUBLES, counts, cell).mul(even);
            DoubleVector oddTerm =
                    DoubleVector.fromArray(DOUBLES, counts, cell + SLICE).mul(odd);
            evenSum = evenSum.add(evenTerm);
            oddSum = oddSum.add(oddTerm);
            evenSquares = fma(evenTerm, even, evenSquares);
            oddSquares = fma(oddTerm, odd, oddSquares);
            if (NARROW) {
                evenTerm = DoubleVector.fromArray(DOUBLES, counts, cell + LANES).mul(even);
                oddTerm = DoubleVector.fromArray(DOUBLES, counts, cell + SLICE + LANES)
                        .mul(odd);
                highEvenSum = highEvenSum.add(evenTerm);
                highOddSum = highOddSum.add(oddTerm);
                highEvenSquares = fma(evenTerm, even, highEvenSquares);
                highOddSquares = fma(oddTerm, odd, highOddSquares);
            }
        }
        evenSum.add(oddSum).intoArray(sums, at + lane);
        evenSquares.add(oddSquares).intoArray(squares, at + lane);
        if (NARROW) {
            highEvenSum.add(highOddSum).intoArray(sums, at + lane + LANES);
            highEvenSquares.add(highOddSquares).intoArray(squares, at + lane + LANES);
        }
    }
}
