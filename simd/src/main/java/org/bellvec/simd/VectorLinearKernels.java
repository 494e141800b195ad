package org.bellvec.simd;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/** Feature algebra on four vectors at a time. Two lanes have no masks, and leave the comparisons to the scalar form. */
final class VectorLinearKernels extends LinearKernels {
    VectorLinearKernels() {
        super(new VectorInverseFactorKernels());
    }

    private static DoubleVector at(double[] array, int index) {
        return DoubleVector.fromArray(DOUBLES, array, index);
    }

    private static DoubleVector all(double value) {
        return DoubleVector.broadcast(DOUBLES, value);
    }

    /** How far along a band this column is, if the band began at column 0. */
    private static int inBand(int column) {
        return LANES == SLICE ? column * SLICE : (column & -SLICE) * SLICE + (column & (SLICE - 1));
    }

    @Override
    public void dot(double[] panel, int length, double[] x, double[] out, int at) {
        for (int lane = 0; lane < PANEL; lane += 4 * LANES) {
            DoubleVector sum0 = all(0);
            DoubleVector sum1 = all(0);
            DoubleVector sum2 = all(0);
            DoubleVector sum3 = all(0);
            for (int k = 0; k < length; k++) {
                DoubleVector entry = all(x[k]);
                int cell = k * PANEL + lane;
                sum0 = fma(at(panel, cell), entry, sum0);
                sum1 = fma(at(panel, cell + LANES), entry, sum1);
                sum2 = fma(at(panel, cell + 2 * LANES), entry, sum2);
                sum3 = fma(at(panel, cell + 3 * LANES), entry, sum3);
            }
            sum0.intoArray(out, at + lane);
            sum1.intoArray(out, at + lane + LANES);
            sum2.intoArray(out, at + lane + 2 * LANES);
            sum3.intoArray(out, at + lane + 3 * LANES);
        }
    }

    @Override
    void subtractOuter(double[] panel, int length, double[] v, int at) {
        for (int lane = 0; lane < PANEL; lane += 4 * LANES) {
            DoubleVector v0 = at(v, at + lane);
            DoubleVector v1 = at(v, at + lane + LANES);
            DoubleVector v2 = at(v, at + lane + 2 * LANES);
            DoubleVector v3 = at(v, at + lane + 3 * LANES);
            for (int k = 0; k < length; k++) {
                DoubleVector factor = all(-v[k]);
                int cell = k * PANEL + lane;
                fma(v0, factor, at(panel, cell)).intoArray(panel, cell);
                fma(v1, factor, at(panel, cell + LANES)).intoArray(panel, cell + LANES);
                fma(v2, factor, at(panel, cell + 2 * LANES)).intoArray(panel, cell + 2 * LANES);
                fma(v3, factor, at(panel, cell + 3 * LANES)).intoArray(panel, cell + 3 * LANES);
            }
        }
    }

    @Override
    void rotate(double[] factor, int first, double[] x, int from, int to, double cos, double sin) {
        // With != the loop is not unrolled, which costs more than it gains on rows this short.
        for (int j = from; j != to; j += LANES) {
            int cell = first + (inBand(j) - from * SLICE);
            DoubleVector entry = at(factor, cell);
            DoubleVector other = at(x, j);
            fma(entry, all(cos), other.mul(sin)).intoArray(factor, cell);
            fma(entry, all(-sin), other.mul(cos)).intoArray(x, j);
        }
    }

    @Override
    void subtractRows(double[] factor, int tile, int top, double[] x, int end) {
        for (int i = top; i != top + SLICE; i += 4) {
            DoubleVector x0 = all(-x[i]);
            DoubleVector x1 = all(-x[i + 1]);
            DoubleVector x2 = all(-x[i + 2]);
            DoubleVector x3 = all(-x[i + 3]);
            for (int j = top + SLICE, origin = tile + (i - 2 * top) * SLICE; j != end; j += LANES) {
                int cell = origin + inBand(j);
                DoubleVector row0 = at(factor, cell);
                DoubleVector row1 = at(factor, cell + SLICE);
                DoubleVector row2 = at(factor, cell + 2 * SLICE);
                DoubleVector row3 = at(factor, cell + 3 * SLICE);
                fma(row3, x3, fma(row2, x2, fma(row1, x1, fma(row0, x0, at(x, j)))))
                        .intoArray(x, j);
            }
        }
    }

    @Override
    void multiplyRows(double[] factor, int tile, int top, double[] x, int end, double[] sums) {
        for (int row = 0; row != SLICE; row += 4) {
            for (int lane = 0; lane != SLICE; lane += LANES) {
                DoubleVector sum0 = all(0);
                DoubleVector sum1 = all(0);
                DoubleVector sum2 = all(0);
                DoubleVector sum3 = all(0);
                for (int j = top + SLICE + lane, cell = tile + TILE + row * SLICE + lane;
                        j != end + lane;
                        j += SLICE, cell += TILE) {
                    DoubleVector entry = at(x, j);
                    sum0 = fma(at(factor, cell), entry, sum0);
                    sum1 = fma(at(factor, cell + SLICE), entry, sum1);
                    sum2 = fma(at(factor, cell + 2 * SLICE), entry, sum2);
                    sum3 = fma(at(factor, cell + 3 * SLICE), entry, sum3);
                }
                sum0.intoArray(sums, row * SLICE + lane);
                sum1.intoArray(sums, (row + 1) * SLICE + lane);
                sum2.intoArray(sums, (row + 2) * SLICE + lane);
                sum3.intoArray(sums, (row + 3) * SLICE + lane);
            }
        }
    }

    @Override
    public void squaredNorms(double[] panel, int dimension, double[] factor, double[] solved, double[] out) {
        for (int lane = 0; lane < PANEL; lane += 4 * LANES) {
            for (int i = 0; i < dimension; i++) {
                solveRow(panel, i, lane, factor, dimension, solved);
            }
        }
        for (int lane = 0; lane < PANEL; lane += LANES) {
            DoubleVector sum = all(0);
            for (int i = 0; i < dimension; i++) {
                DoubleVector y = at(solved, i * PANEL + lane);
                sum = fma(y, y, sum);
            }
            sum.intoArray(out, lane);
        }
    }

    private static void solveRow(double[] panel, int i, int lane, double[] factor, int dimension, double[] solved) {
        int row = i * PANEL + lane;
        DoubleVector y0 = at(panel, row);
        DoubleVector y1 = at(panel, row + LANES);
        DoubleVector y2 = at(panel, row + 2 * LANES);
        DoubleVector y3 = at(panel, row + 3 * LANES);
        for (int j = 0; j < i; j++) {
            DoubleVector entry = all(-factor[cellAt(dimension, j, i)]);
            int cell = j * PANEL + lane;
            y0 = fma(at(solved, cell), entry, y0);
            y1 = fma(at(solved, cell + LANES), entry, y1);
            y2 = fma(at(solved, cell + 2 * LANES), entry, y2);
            y3 = fma(at(solved, cell + 3 * LANES), entry, y3);
        }
        double share = 1 / factor[cellAt(dimension, i, i)];
        y0.mul(share).intoArray(solved, row);
        y1.mul(share).intoArray(solved, row + LANES);
        y2.mul(share).intoArray(solved, row + 2 * LANES);
        y3.mul(share).intoArray(solved, row + 3 * LANES);
    }

    @Override
    public void lower(double[] panel, int dimension, double[] v, double[] squared, double[] scratch) {
        if (LANES == 2) {
            super.lower(panel, dimension, v, squared, scratch);
            return;
        }
        dot(panel, dimension, v, scratch, 0);
        subtractSquares(scratch, squared);
    }

    private static void subtractSquares(double[] products, double[] squared) {
        for (int lane = 0; lane != PANEL; lane += LANES) {
            DoubleVector product = at(products, lane);
            DoubleVector left = at(squared, lane).sub(product.mul(product));
            left.blend(all(0), left.lt(all(0))).intoArray(squared, lane);
        }
    }

    @Override
    public void backUp(double[][] panels, double[][] squared, LinearQ q, double[] values, double[] slots, int at) {
        if (LANES == 2) {
            super.backUp(panels, squared, q, values, slots, at);
            return;
        }
        q.reserve(panels.length);
        for (int slot = 0; slot < panels.length; slot++) {
            dot(panels[slot], q.dimension, q.weights, q.scratch, slot * PANEL);
        }
        choose(squared, q, false, values, slots, at);
    }

    @Override
    public void lowerAndBackUp(
            double[][] panels, double[][] squared, double[] v, LinearQ q, double[] values, double[] slots, int at) {
        if (LANES == 2) {
            super.lowerAndBackUp(panels, squared, v, q, values, slots, at);
            return;
        }
        q.reserve(panels.length);
        for (int slot = 0; slot < panels.length; slot++) {
            for (int lane = 0; lane != PANEL; lane += 4 * LANES) {
                dotWithBoth(panels[slot], lane, v, q, slot * PANEL + lane);
            }
        }
        choose(squared, q, true, values, slots, at);
    }

    /** The products with the weights go to the scratch. Each load serves two sums, and eight sums keep both FMA units busy. */
    private static void dotWithBoth(double[] panel, int lane, double[] v, LinearQ q, int at) {
        double[] weights = q.weights;
        DoubleVector byWeights0 = all(0);
        DoubleVector byWeights1 = all(0);
        DoubleVector byWeights2 = all(0);
        DoubleVector byWeights3 = all(0);
        DoubleVector byChange0 = all(0);
        DoubleVector byChange1 = all(0);
        DoubleVector byChange2 = all(0);
        DoubleVector byChange3 = all(0);
        for (int k = 0; k != q.dimension; k++) {
            DoubleVector weight = all(weights[k]);
            DoubleVector change = all(v[k]);
            int cell = k * PANEL + lane;
            DoubleVector x0 = at(panel, cell);
            DoubleVector x1 = at(panel, cell + LANES);
            DoubleVector x2 = at(panel, cell + 2 * LANES);
            DoubleVector x3 = at(panel, cell + 3 * LANES);
            byWeights0 = fma(x0, weight, byWeights0);
            byWeights1 = fma(x1, weight, byWeights1);
            byWeights2 = fma(x2, weight, byWeights2);
            byWeights3 = fma(x3, weight, byWeights3);
            byChange0 = fma(x0, change, byChange0);
            byChange1 = fma(x1, change, byChange1);
            byChange2 = fma(x2, change, byChange2);
            byChange3 = fma(x3, change, byChange3);
        }
        byWeights0.intoArray(q.scratch, at);
        byWeights1.intoArray(q.scratch, at + LANES);
        byWeights2.intoArray(q.scratch, at + 2 * LANES);
        byWeights3.intoArray(q.scratch, at + 3 * LANES);
        byChange0.intoArray(q.products, at);
        byChange1.intoArray(q.products, at + LANES);
        byChange2.intoArray(q.products, at + 2 * LANES);
        byChange3.intoArray(q.products, at + 3 * LANES);
    }

    private static void choose(double[][] squared, LinearQ q, boolean lowers, double[] values, double[] slots, int at) {
        for (int lane = 0; lane != PANEL; lane += LANES) {
            DoubleVector highest = all(Double.NEGATIVE_INFINITY);
            DoubleVector best = at(slots, at + lane);
            for (int slot = 0; slot != squared.length; slot++) {
                DoubleVector left = DoubleVector.fromArray(DOUBLES, squared[slot], lane);
                if (lowers) {
                    DoubleVector product = DoubleVector.fromArray(DOUBLES, q.products, slot * PANEL + lane);
                    DoubleVector zero = DoubleVector.zero(DOUBLES);
                    left = left.sub(product.mul(product));
                    left = left.blend(zero, left.lt(zero));
                    left.intoArray(squared[slot], lane);
                }
                DoubleVector value = fma(left.sqrt(), all(q.beta), at(q.scratch, slot * PANEL + lane));
                VectorMask<Double> better = highest.lt(value);
                highest = highest.blend(value, better);
                best = best.blend(all(slot), better);
            }
            highest.blend(all(q.floor), highest.lt(all(q.floor)))
                    .blend(all(q.cap), all(q.cap).lt(highest))
                    .intoArray(values, at + lane);
            best.intoArray(slots, at + lane);
        }
    }

    @Override
    public void combine(double[] strip, int count, double[] x, double[] out, int at) {
        for (int lane = 0; lane != SLICE; lane += LANES) {
            DoubleVector sum0 = all(0);
            DoubleVector sum1 = all(0);
            DoubleVector sum2 = all(0);
            DoubleVector sum3 = all(0);
            for (int i = 0, end = (count + 3) & -4; i != end; i += 4) {
                int cell = i * SLICE + lane;
                sum3 = fma(at(strip, cell + 3 * SLICE), all(x[i + 3]), sum3);
                sum0 = fma(at(strip, cell), all(x[i]), sum0);
                sum1 = fma(at(strip, cell + SLICE), all(x[i + 1]), sum1);
                sum2 = fma(at(strip, cell + 2 * SLICE), all(x[i + 2]), sum2);
            }
            sum0.add(sum1).add(sum2.add(sum3)).intoArray(out, at + lane);
        }
    }

    @Override
    public double addLosses(double[] losses, double own, double[][] candidates, double[] targets, int steps) {
        DoubleVector highest = all(Double.NEGATIVE_INFINITY);
        for (int i = 0; i < losses.length; i += LANES) {
            DoubleVector sum = all(0);
            for (int step = 0; step != steps; step++) {
                DoubleVector error = at(candidates[step], i).sub(targets[step]);
                sum = fma(error, error, sum);
            }
            DoubleVector loss = at(losses, i).add(all(own).sub(sum));
            loss.intoArray(losses, i);
            highest = highest.max(loss);
        }
        return highest.reduceLanes(VectorOperators.MAX);
    }
}
