package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;

/**
 * Feature algebra in plain Java. {@link VectorLinearKernels} gives the same bits.
 *
 * <p>A <i>panel</i> holds {@link #PANEL} vectors side by side: entry k of vector i is at k·PANEL + i. Each lane then sums
 * its own vector in order, and no sum crosses lanes. A <i>factor</i> is a lower triangular L with LᵀL = Σ⁻¹. It is stored in tiles of four rows by eight columns, one <i>band</i> of rows after
 * another, so that each job reads it once, in one stream.
 */
public sealed class LinearKernels permits VectorLinearKernels {
    /** Four of the widest vectors, whose sums hide each other's latency. */
    public static final int PANEL = 4 * SLICE;

    static final int BAND = 4;
    static final int TILE = BAND * SLICE;

    /** The length of the scratch array that the methods on a factor take. */
    public static final int FACTOR_SCRATCH = 2 * TILE;

    LinearKernels() {}

    public static int panels(int vectors) {
        return Math.ceilDiv(vectors, PANEL);
    }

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
    public static int cellAt(int row, int column) {
        return bandAt(row & -BAND) + (column & -SLICE) * BAND + (row & (BAND - 1)) * SLICE + (column & (SLICE - 1));
    }

    /** Writes each vector's product with x to {@code out}, from {@code at}. */
    public void dot(double[] panel, int length, double[] x, double[] out, int at) {
        for (int lane = 0; lane < PANEL; lane += 4) {
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int k = 0; k < length; k++) {
                int cell = k * PANEL + lane;
                sum0 = Fma.of(panel[cell], x[k], sum0);
                sum1 = Fma.of(panel[cell + 1], x[k], sum1);
                sum2 = Fma.of(panel[cell + 2], x[k], sum2);
                sum3 = Fma.of(panel[cell + 3], x[k], sum3);
            }
            out[at + lane] = sum0;
            out[at + lane + 1] = sum1;
            out[at + lane + 2] = sum2;
            out[at + lane + 3] = sum3;
        }
    }

    /** As {@link #dot}, for eight vectors side by side. Both arrays are read up to a multiple of four entries, where the products must be 0. */
    public void combine(double[] strip, int count, double[] x, double[] out, int at) {
        for (int lane = 0; lane < SLICE; lane++) {
            double sum0 = 0;
            double sum1 = 0;
            double sum2 = 0;
            double sum3 = 0;
            for (int i = 0; i < count; i += 4) {
                int cell = i * SLICE + lane;
                sum0 = Fma.of(strip[cell], x[i], sum0);
                sum1 = Fma.of(strip[cell + SLICE], x[i + 1], sum1);
                sum2 = Fma.of(strip[cell + 2 * SLICE], x[i + 2], sum2);
                sum3 = Fma.of(strip[cell + 3 * SLICE], x[i + 3], sum3);
            }
            out[at + lane] = (sum0 + sum1) + (sum2 + sum3);
        }
    }

    /** Writes a matrix's product with x, given its rows in panels. */
    public final void multiply(double[][] panels, int length, double[] x, double[] out) {
        for (int i = 0; i < panels.length; i++) {
            dot(panels[i], length, x, out, i * PANEL);
        }
    }

    /**
     * Ends a Sherman–Morrison update that {@link #multiply} began: subtracts vvᵀ, where v = Σ⁻¹x/√(1 + xᵀΣ⁻¹x). That form
     * keeps the inverse exactly symmetric.
     */
    public final void subtractOuter(double[][] panels, int length, double[] v) {
        // Backwards, to start on the panels that the product left in cache.
        for (int i = panels.length - 1; i >= 0; i--) {
            subtractOuter(panels[i], length, v, i * PANEL);
        }
    }

    void subtractOuter(double[] panel, int length, double[] v, int at) {
        for (int k = 0; k < length; k++) {
            double factor = -v[k];
            for (int lane = 0; lane < PANEL; lane++) {
                panel[k * PANEL + lane] = Fma.of(v[at + lane], factor, panel[k * PANEL + lane]);
            }
        }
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

    /** In four interleaved sums, which hide each other's latency. */
    public static double dot(double[] a, double[] b, int length) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int k = 0;
        for (; k != (length & -4); k += 4) {
            sum3 = Fma.of(a[k + 3], b[k + 3], sum3);
            sum0 = Fma.of(a[k], b[k], sum0);
            sum1 = Fma.of(a[k + 1], b[k + 1], sum1);
            sum2 = Fma.of(a[k + 2], b[k + 2], sum2);
        }
        for (; k != length; k++) {
            sum0 = Fma.of(a[k], b[k], sum0);
        }
        return (sum0 + sum1) + (sum2 + sum3);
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

    /** Lowers each squared bonus by (xᵀv)², but not below 0. NaN stays. */
    public void lower(double[] panel, int dimension, double[] v, double[] squared, double[] scratch) {
        dot(panel, dimension, v, scratch, 0);
        for (int lane = 0; lane < PANEL; lane++) {
            double left = squared[lane] - scratch[lane] * scratch[lane];
            squared[lane] = left < 0 ? 0 : left;
        }
    }

    /**
     * Predicts, adds the bonus, takes the best slot and clips, for the states of a panel. There is a panel of features and
     * a row of squared bonuses for each slot; NaN in the latter marks a state that lacks the slot.
     */
    public void backUp(double[][] panels, double[][] squared, LinearQ q, double[] values, double[] slots, int at) {
        double[] predicted = q.scratch;
        Arrays.fill(values, at, at + PANEL, Double.NEGATIVE_INFINITY);
        for (int slot = 0; slot < panels.length; slot++) {
            dot(panels[slot], q.dimension, q.weights, predicted, 0);
            for (int lane = 0; lane < PANEL; lane++) {
                double value = q.of(predicted[lane], squared[slot][lane]);
                if (value > values[at + lane]) {
                    values[at + lane] = value;
                    slots[at + lane] = slot;
                }
            }
        }
        for (int lane = 0; lane < PANEL; lane++) {
            values[at + lane] = q.clip(values[at + lane]);
        }
    }

    /** {@link #lower} for each slot and then {@link #backUp}, which the vector form does in one pass over the features. */
    public void lowerAndBackUp(
            double[][] panels, double[][] squared, double[] v, LinearQ q, double[] values, double[] slots, int at) {
        for (int slot = 0; slot < panels.length; slot++) {
            lower(panels[slot], q.dimension, v, squared[slot], q.scratch);
        }
        backUp(panels, squared, q, values, slots, at);
    }

    /**
     * Adds {@code own − Σ (candidates[h][i] − targets[h])²} to each {@code losses[i]}, and returns the highest of those.
     * Rows are in whole slices; a spare loss is −∞.
     */
    public double addLosses(double[] losses, double own, double[][] candidates, double[] targets, int steps) {
        double highest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < losses.length; i++) {
            double sum = 0;
            for (int step = 0; step < steps; step++) {
                double error = candidates[step][i] - targets[step];
                sum = Fma.of(error, error, sum);
            }
            losses[i] += own - sum;
            highest = Math.max(highest, losses[i]);
        }
        return highest;
    }
}
