package org.bellvec.simd;

/**
 * The first two moments of the next value under counted transitions, in plain Java. {@link VectorMomentKernels} gives the
 * same bits.
 *
 * <p>A <i>panel</i> is eight rows. It has a column of eight counts for each successor that any of them has seen, so one
 * layout serves sparse and dense data, grows a column at a time, and needs no gather. Even and odd columns are summed
 * apart, to hide the latency of addition.
 */
public sealed class MomentKernels permits VectorMomentKernels {
    MomentKernels() {}

    /**
     * Writes Σ count·v to {@code sums} and Σ count·v² to {@code squares}, for eight rows from {@code at}.
     *
     * @param columns an even number; a spare column has counts of 0
     */
    public void sumPanel(
            double[] counts, int[] successors, int columns, double[] values, double[] sums, double[] squares, int at) {
        for (int lane = 0; lane < Block.SLICE; lane++) {
            double evenSum = 0;
            double oddSum = 0;
            double evenSquares = 0;
            double oddSquares = 0;
            for (int column = 0; column < columns; column += 2) {
                double even = values[successors[column]];
                double odd = values[successors[column + 1]];
                double evenTerm = counts[column * Block.SLICE + lane] * even;
                double oddTerm = counts[(column + 1) * Block.SLICE + lane] * odd;
                evenSum += evenTerm;
                oddSum += oddTerm;
                evenSquares = Fma.of(evenTerm, even, evenSquares);
                oddSquares = Fma.of(oddTerm, odd, oddSquares);
            }
            sums[at + lane] = evenSum + oddSum;
            squares[at + lane] = evenSquares + oddSquares;
        }
    }
}
