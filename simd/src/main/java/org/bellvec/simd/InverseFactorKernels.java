package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.Arrays;

/**
 * The algebra of a lower triangular L with LᵀL = Σ⁻¹, in plain Java. {@link VectorInverseFactorKernels} gives the same bits. L is stored in
 * tiles of four rows by eight columns, one <i>band</i> of rows after another, so that each job reads it once, in one stream.
 */
public sealed class InverseFactorKernels permits VectorInverseFactorKernels {
    static final int BAND = 4;
    static final int TILE = BAND * SLICE;

    /** The length of the scratch array that its methods take. */
    public static final int SCRATCH = 2 * TILE;

    InverseFactorKernels() {}

    /** The factor of Σ = λI. */
    public static double[] newFactor(int dimension, double lambda) {
        double[] factor = new double[bandAt(Math.ceilDiv(dimension, BAND) * BAND)];
        for (int i = 0; i < dimension; i++) {
            factor[cellAt(i, i)] = 1 / Math.sqrt(lambda);
        }
        return factor;
    }

    /** Where the band starts that has this row at its top. */
    static int bandAt(int top) {
        return TILE * (top / SLICE + 1) * (top / SLICE + top % SLICE / BAND);
    }

    /** How many columns it has. */
    static int widthAt(int top) {
        return (top | (SLICE - 1)) + 1;
    }

    /** Where a factor has this entry, which is not above the diagonal's tiles. */
    static int cellAt(int row, int column) {
        return bandAt(row & -BAND) + (column & -SLICE) * BAND + (row & (BAND - 1)) * SLICE + (column & (SLICE - 1));
    }

    /**
     * Makes the factor that of Σ + xxᵀ, and returns xᵀΣ⁻¹x from before. Writes the v for which Σ⁻¹ has fallen by vvᵀ. Here and below, vectors
     * are in whole slices, with finite spare entries.
     */
    public final double rotateIn(double[] factor, int dimension, double[] x, double[] v, double[] scratch) {
        Arrays.fill(v, 0);
        double squaredNorm = 0;
        double root = 1;
        for (int top = 0; top < dimension; top += BAND) {
            multiplyBand(factor, top, x, x, scratch);
            boolean moves = false;
            for (int row = 0; row != BAND; row++) {
                double product = BackupKernels.addTree(scratch, row * SLICE);
                double before = root;
                squaredNorm += product * product;
                root = Math.sqrt(1 + squaredNorm);
                scratch[TILE + row] = product;
                scratch[TILE + BAND + row] = before / root;
                scratch[TILE + 2 * BAND + row] = -product / (before * root);
                moves |= product != 0;
            }
            if (moves) {
                rotateBand(factor, top, scratch, v);
            }
        }
        double share = 1 / root;
        for (int i = 0; i < dimension; i++) {
            v[i] *= share;
        }
        return squaredNorm;
    }

    /** Writes Σ⁻¹b. */
    public final void solve(double[] factor, int dimension, double[] b, double[] out, double[] scratch) {
        Arrays.fill(out, 0);
        for (int top = 0; top < dimension; top += BAND) {
            multiplyBand(factor, top, b, b, scratch);
            for (int row = 0; row != BAND; row++) {
                scratch[TILE + row] = BackupKernels.addTree(scratch, row * SLICE);
            }
            addBand(factor, top, scratch, TILE, out);
        }
    }

    /** Writes Lᵀz. */
    public final void multiplyTransposed(double[] factor, int dimension, double[] z, double[] out) {
        Arrays.fill(out, 0);
        for (int top = 0; top < dimension; top += BAND) {
            addBand(factor, top, z, top, out);
        }
    }

    /** Writes xᵀΣ⁻¹x of the first so many vectors. A band serves all of them while it is in the first-level cache. */
    public final void squaredNorms(
            double[] factor, int dimension, double[][] vectors, int count, double[] out, double[] scratch) {
        Arrays.fill(out, 0, count, 0);
        for (int top = 0; top < dimension; top += BAND) {
            for (int first = 0; first < count; first += 2) {
                int second = Math.min(first + 1, count - 1);
                multiplyBand(factor, top, vectors[first], vectors[second], scratch);
                double ofFirst = out[first];
                double ofSecond = out[second];
                for (int row = 0; row != BAND; row++) {
                    double one = BackupKernels.addTree(scratch, row * SLICE);
                    double other = BackupKernels.addTree(scratch, TILE + row * SLICE);
                    ofFirst = Fma.of(one, one, ofFirst);
                    ofSecond = Fma.of(other, other, ofSecond);
                }
                out[first] = ofFirst;
                out[second] = ofSecond;
            }
        }
    }

    /** Writes a tile of interleaved partial sums of the band's product with x, and another for y. */
    void multiplyBand(double[] factor, int top, double[] x, double[] y, double[] sums) {
        for (int place = 0; place != TILE; place++) {
            double ofX = 0;
            double ofY = 0;
            for (int j = place % SLICE, cell = bandAt(top) + place; j < widthAt(top); j += SLICE, cell += TILE) {
                ofX = Fma.of(factor[cell], x[j], ofX);
                ofY = Fma.of(factor[cell], y[j], ofY);
            }
            sums[place] = ofX;
            sums[TILE + place] = ofY;
        }
    }

    /** Adds each of the band's rows, times its own weight, to the sum. */
    void addBand(double[] factor, int top, double[] weights, int at, double[] sum) {
        for (int j = 0; j != widthAt(top); j++) {
            for (int row = 0, cell = cellAt(top, j); row != BAND; row++, cell += SLICE) {
                sum[j] = Fma.of(factor[cell], weights[at + row], sum[j]);
            }
        }
    }

    /** As {@link #addBand}, while each row becomes a mixture of itself and the sum before it. The three weights of each lie after a tile. */
    void rotateBand(double[] factor, int top, double[] weights, double[] sum) {
        for (int j = 0; j != widthAt(top); j++) {
            for (int at = TILE, cell = cellAt(top, j); at != TILE + BAND; at++, cell += SLICE) {
                double entry = factor[cell];
                factor[cell] = Fma.of(sum[j], weights[at + 2 * BAND], entry * weights[at + BAND]);
                sum[j] = Fma.of(entry, weights[at], sum[j]);
            }
        }
    }

    /** Writes xᵀΣ⁻¹x of a panel's vectors, as ‖Lx‖². That costs half of a product with the inverse, and loses half as many digits. */
    public void squaredNorms(double[] panel, int dimension, double[] factor, double[] out) {
        Arrays.fill(out, 0, PANEL, 0);
        for (int i = 0; i < dimension; i++) {
            for (int lane = 0; lane < PANEL; lane += 4) {
                double y0 = 0;
                double y1 = 0;
                double y2 = 0;
                double y3 = 0;
                for (int j = 0; j <= i; j++) {
                    double entry = factor[cellAt(i, j)];
                    y0 = Fma.of(panel[j * PANEL + lane], entry, y0);
                    y1 = Fma.of(panel[j * PANEL + lane + 1], entry, y1);
                    y2 = Fma.of(panel[j * PANEL + lane + 2], entry, y2);
                    y3 = Fma.of(panel[j * PANEL + lane + 3], entry, y3);
                }
                out[lane] = Fma.of(y0, y0, out[lane]);
                out[lane + 1] = Fma.of(y1, y1, out[lane + 1]);
                out[lane + 2] = Fma.of(y2, y2, out[lane + 2]);
                out[lane + 3] = Fma.of(y3, y3, out[lane + 3]);
            }
        }
    }
}
