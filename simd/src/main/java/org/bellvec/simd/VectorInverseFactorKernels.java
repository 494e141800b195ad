package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.LinearKernels.PANEL;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;

import java.util.Arrays;
import jdk.incubator.vector.DoubleVector;

/** Neighbouring columns of a band, or neighbouring vectors of a panel, fill the lanes. */
final class VectorInverseFactorKernels extends InverseFactorKernels {
    private static DoubleVector at(double[] array, int index) {
        return DoubleVector.fromArray(DOUBLES, array, index);
    }

    private static DoubleVector all(double value) {
        return DoubleVector.broadcast(DOUBLES, value);
    }

    @Override
    void multiplyBand(double[] factor, int top, double[] x, double[] y, double[] sums) {
        for (int lane = 0; lane != SLICE; lane += LANES) {
            DoubleVector ofX0 = all(0);
            DoubleVector ofX1 = all(0);
            DoubleVector ofX2 = all(0);
            DoubleVector ofX3 = all(0);
            DoubleVector ofY0 = all(0);
            DoubleVector ofY1 = all(0);
            DoubleVector ofY2 = all(0);
            DoubleVector ofY3 = all(0);

            // With != the loop is not unrolled, which costs more than it gains on rows this short.
            for (int j = lane, end = widthAt(top) + lane, cell = bandAt(top) + lane;
                    j != end;
                    j += SLICE, cell += TILE) {
                DoubleVector xs = at(x, j);
                DoubleVector ys = at(y, j);
                DoubleVector row0 = at(factor, cell);
                DoubleVector row1 = at(factor, cell + SLICE);
                DoubleVector row2 = at(factor, cell + 2 * SLICE);
                DoubleVector row3 = at(factor, cell + 3 * SLICE);
                ofX0 = fma(row0, xs, ofX0);
                ofX1 = fma(row1, xs, ofX1);
                ofX2 = fma(row2, xs, ofX2);
                ofX3 = fma(row3, xs, ofX3);
                ofY0 = fma(row0, ys, ofY0);
                ofY1 = fma(row1, ys, ofY1);
                ofY2 = fma(row2, ys, ofY2);
                ofY3 = fma(row3, ys, ofY3);
            }
            ofX0.intoArray(sums, lane);
            ofX1.intoArray(sums, lane + SLICE);
            ofX2.intoArray(sums, lane + 2 * SLICE);
            ofX3.intoArray(sums, lane + 3 * SLICE);
            ofY0.intoArray(sums, TILE + lane);
            ofY1.intoArray(sums, TILE + lane + SLICE);
            ofY2.intoArray(sums, TILE + lane + 2 * SLICE);
            ofY3.intoArray(sums, TILE + lane + 3 * SLICE);
        }
    }

    @Override
    void addBand(double[] factor, int top, double[] weights, int at, double[] sum) {
        DoubleVector weight0 = all(weights[at]);
        DoubleVector weight1 = all(weights[at + 1]);
        DoubleVector weight2 = all(weights[at + 2]);
        DoubleVector weight3 = all(weights[at + 3]);
        for (int j = 0, end = widthAt(top), band = bandAt(top); j != end; j += LANES) {
            int cell = band + inBand(j);
            DoubleVector sums = at(sum, j);
            sums = fma(at(factor, cell), weight0, sums);
            sums = fma(at(factor, cell + SLICE), weight1, sums);
            sums = fma(at(factor, cell + 2 * SLICE), weight2, sums);
            sums = fma(at(factor, cell + 3 * SLICE), weight3, sums);
            sums.intoArray(sum, j);
        }
    }

    @Override
    void rotateBand(double[] factor, int top, double[] weights, double[] sum) {
        DoubleVector product0 = all(weights[TILE]);
        DoubleVector product1 = all(weights[TILE + 1]);
        DoubleVector product2 = all(weights[TILE + 2]);
        DoubleVector product3 = all(weights[TILE + 3]);
        DoubleVector kept0 = all(weights[TILE + BAND]);
        DoubleVector kept1 = all(weights[TILE + BAND + 1]);
        DoubleVector kept2 = all(weights[TILE + BAND + 2]);
        DoubleVector kept3 = all(weights[TILE + BAND + 3]);
        DoubleVector taken0 = all(weights[TILE + 2 * BAND]);
        DoubleVector taken1 = all(weights[TILE + 2 * BAND + 1]);
        DoubleVector taken2 = all(weights[TILE + 2 * BAND + 2]);
        DoubleVector taken3 = all(weights[TILE + 2 * BAND + 3]);
        for (int j = 0, end = widthAt(top), band = bandAt(top); j != end; j += LANES) {
            int cell = band + inBand(j);
            DoubleVector row0 = at(factor, cell);
            DoubleVector row1 = at(factor, cell + SLICE);
            DoubleVector row2 = at(factor, cell + 2 * SLICE);
            DoubleVector row3 = at(factor, cell + 3 * SLICE);
            DoubleVector sums = at(sum, j);
            fma(sums, taken0, row0.mul(kept0)).intoArray(factor, cell);
            sums = fma(row0, product0, sums);
            fma(sums, taken1, row1.mul(kept1)).intoArray(factor, cell + SLICE);
            sums = fma(row1, product1, sums);
            fma(sums, taken2, row2.mul(kept2)).intoArray(factor, cell + 2 * SLICE);
            sums = fma(row2, product2, sums);
            fma(sums, taken3, row3.mul(kept3)).intoArray(factor, cell + 3 * SLICE);
            sums = fma(row3, product3, sums);
            sums.intoArray(sum, j);
        }
    }

    /** How far along its band this column is. */
    private static int inBand(int column) {
        return LANES == SLICE ? column * BAND : (column & -SLICE) * BAND + (column & (SLICE - 1));
    }

    @Override
    public void squaredNorms(double[] panel, int dimension, double[] factor, double[] out) {
        Arrays.fill(out, 0, PANEL, 0);
        for (int lane = 0; lane < PANEL; lane += 4 * LANES) {
            for (int i = 0; i < dimension; i++) {
                addSquares(panel, lane, factor, i, out);
            }
        }
    }

    private static void addSquares(double[] panel, int lane, double[] factor, int row, double[] out) {
        DoubleVector y0 = all(0);
        DoubleVector y1 = all(0);
        DoubleVector y2 = all(0);
        DoubleVector y3 = all(0);
        for (int j = 0, first = cellAt(row, 0); j <= row; j++) {
            DoubleVector entry = all(factor[first + (j & -SLICE) * BAND + (j & (SLICE - 1))]);
            int cell = j * PANEL + lane;
            y0 = fma(at(panel, cell), entry, y0);
            y1 = fma(at(panel, cell + LANES), entry, y1);
            y2 = fma(at(panel, cell + 2 * LANES), entry, y2);
            y3 = fma(at(panel, cell + 3 * LANES), entry, y3);
        }
        fma(y0, y0, at(out, lane)).intoArray(out, lane);
        fma(y1, y1, at(out, lane + LANES)).intoArray(out, lane + LANES);
        fma(y2, y2, at(out, lane + 2 * LANES)).intoArray(out, lane + 2 * LANES);
        fma(y3, y3, at(out, lane + 3 * LANES)).intoArray(out, lane + 3 * LANES);
    }
}
