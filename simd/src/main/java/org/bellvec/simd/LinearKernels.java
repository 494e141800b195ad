package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;

import java.util.Arrays;

/**
 * Feature algebra in plain Java. {@link VectorLinearKernels} gives the same bits.
 *
 * <p>A <i>panel</i> holds {@link #PANEL} vectors side by side: entry k of vector i is at k·PANEL + i. Each lane then sums
 * its own vector in order, and no sum crosses lanes. A <i>factor</i> is an upper triangular R with RᵀR = Σ. It is stored in tiles of eight rows by eight columns, one band of rows after
 * another, so that a solve reads it in one stream.
 */
public sealed class LinearKernels permits VectorLinearKernels {
    /** Four of the widest vectors, whose sums hide each other's latency. */
    public static final int PANEL = 4 * SLICE;

    static final int TILE = SLICE * SLICE;

    public static final int ROW_SUMS = TILE;

    private final InverseFactorKernels inverseFactors;

    LinearKernels() {
        this(new InverseFactorKernels());
    }

    LinearKernels(InverseFactorKernels inverseFactors) {
        this.inverseFactors = inverseFactors;
    }

    public final InverseFactorKernels inverseFactors() {
        return inverseFactors;
    }

    public static int panels(int vectors) {
        return Math.ceilDiv(vectors, PANEL);
    }

    /** The factor of this multiple of the identity. */
    public static double[] newFactor(int dimension, double lambda) {
        double[] factor = new double[tileAt(dimension, Block.padded(dimension))];
        for (int i = 0; i < dimension; i++) {
            factor[cellAt(dimension, i, i)] = Math.sqrt(lambda);
        }
        return factor;
    }

    /** Where the band starts that has this row at its top. */
    private static int tileAt(int dimension, int top) {
        return top / 2 * (2 * Block.padded(dimension) + SLICE - top);
    }

    /** Where a factor has this entry, which is not below the diagonal's tiles. */
    public static int cellAt(int dimension, int row, int column) {
        int top = row & -SLICE;
        return tileAt(dimension, top) + ((column & -SLICE) - top + row - top) * SLICE + (column & (SLICE - 1));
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
     * Makes the factor that of Σ + xxᵀ, by Givens rotations, and returns xᵀΣ⁻¹x from before. The x is in whole slices, and is used up.
     */
    public final double rotateIn(double[] factor, int dimension, double[] x) {
        double cosines = 1;
        double squaredNorm = 0;
        for (int i = 0; i < dimension; i++) {
            if (x[i] != 0) {
                int cell = cellAt(dimension, i, i & -SLICE);
                double diagonal = factor[cell + (i & (SLICE - 1))];
                double share = 1 / Math.sqrt(diagonal * diagonal + x[i] * x[i]);
                double sin = x[i] * share;
                rotate(factor, cell, x, i & -SLICE, Block.padded(dimension), diagonal * share, sin);
                x[i] = 0;
                cosines *= diagonal * share;
                squaredNorm += (sin / cosines) * (sin / cosines);
            }
        }
        return squaredNorm;
    }

    void rotate(double[] factor, int first, double[] x, int from, int to, double cos, double sin) {
        for (int j = from; j < to; j++) {
            int cell = first + ((j & -SLICE) - from) * SLICE + j % SLICE;
            double entry = factor[cell];
            factor[cell] = Fma.of(entry, cos, x[j] * sin);
            x[j] = Fma.of(entry, -sin, x[j] * cos);
        }
    }

    /** Replaces x, which is in whole slices, by R⁻ᵀx. */
    public final void solveTransposed(double[] factor, int dimension, double[] x) {
        for (int top = 0; top < dimension; top += SLICE) {
            int tile = tileAt(dimension, top);
            int origin = tile - top * (SLICE + 1);
            int end = Math.min(dimension, top + SLICE);
            for (int i = top; i != end; i++) {
                double sum = x[i];
                for (int j = top; j != i; j++) {
                    sum = Fma.of(x[j], -factor[origin + j * SLICE + i], sum);
                }
                x[i] = sum * (1 / factor[origin + i * SLICE + i]);
            }
            if (end < dimension) {
                subtractRows(factor, tile, top, x, Block.padded(dimension));
            }
        }
    }

    /** Takes eight rows from {@code top}, each times its own entry of x, off the later entries. */
    void subtractRows(double[] factor, int tile, int top, double[] x, int end) {
        for (int j = top + SLICE; j < end; j++) {
            for (int i = top; i != top + SLICE; i++) {
                x[j] = Fma.of(factor[tile + ((j & -SLICE) - top + i - top) * SLICE + j % SLICE], -x[i], x[j]);
            }
        }
    }

    /**
     * Replaces x by R⁻¹x. Its spare entries, up to a whole slice, are 0.
     *
     * @param sums room for {@link #ROW_SUMS}
     */
    public final void solve(double[] factor, int dimension, double[] x, double[] sums) {
        for (int top = (dimension - 1) & -SLICE; top >= 0; top -= SLICE) {
            int tile = tileAt(dimension, top);
            int origin = tile - top * (SLICE + 1);
            int end = Math.min(dimension, top + SLICE);
            if (end < dimension) {
                multiplyRows(factor, tile, top, x, Block.padded(dimension), sums);
                for (int i = 0; i < SLICE; i++) {
                    x[top + i] -= BackupKernels.addTree(sums, i * SLICE);
                }
            }
            for (int i = end - 1; i >= top; i--) {
                double sum = x[i];
                for (int j = end - 1; j != i; j--) {
                    sum = Fma.of(x[j], -factor[origin + i * SLICE + j], sum);
                }
                x[i] = sum * (1 / factor[origin + i * SLICE + i]);
            }
        }
    }

    /** Writes eight interleaved partial sums for each of eight rows from {@code top}, of its product with the later entries of x. */
    void multiplyRows(double[] factor, int tile, int top, double[] x, int end, double[] sums) {
        Arrays.fill(sums, 0);
        for (int i = 0; i < SLICE; i++) {
            for (int j = top + SLICE; j < end; j++) {
                double entry = factor[tile + ((j & -SLICE) - top + i) * SLICE + j % SLICE];
                sums[i * SLICE + j % SLICE] = Fma.of(entry, x[j], sums[i * SLICE + j % SLICE]);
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

    /**
     * Writes xᵀΣ⁻¹x of each vector, as ‖R⁻ᵀx‖². That costs half of a product with the inverse, and stays accurate however
     * badly Σ is conditioned.
     *
     * @param solved room for a panel
     */
    public void squaredNorms(double[] panel, int dimension, double[] factor, double[] solved, double[] out) {
        Arrays.fill(out, 0, PANEL, 0);
        for (int i = 0; i < dimension; i++) {
            double share = 1 / factor[cellAt(dimension, i, i)];
            for (int lane = 0; lane < PANEL; lane += 4) {
                int at = i * PANEL + lane;
                double y0 = panel[at];
                double y1 = panel[at + 1];
                double y2 = panel[at + 2];
                double y3 = panel[at + 3];
                for (int j = 0; j < i; j++) {
                    double entry = -factor[cellAt(dimension, j, i)];
                    y0 = Fma.of(solved[j * PANEL + lane], entry, y0);
                    y1 = Fma.of(solved[j * PANEL + lane + 1], entry, y1);
                    y2 = Fma.of(solved[j * PANEL + lane + 2], entry, y2);
                    y3 = Fma.of(solved[j * PANEL + lane + 3], entry, y3);
                }
                solved[at] = y0 * share;
                solved[at + 1] = y1 * share;
                solved[at + 2] = y2 * share;
                solved[at + 3] = y3 * share;
            }
            for (int lane = 0; lane < PANEL; lane++) {
                out[lane] = Fma.of(solved[i * PANEL + lane], solved[i * PANEL + lane], out[lane]);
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
