package org.bellvec.structured.expectation;

import org.bellvec.simd.SparseMatrix;
import org.bellvec.simd.TensorKernels;
import org.bellvec.structured.definition.Space;

/** One step of an {@link Expectation}. It writes a matrix, in tiles that can be done at the same time. */
public abstract sealed class Pass {
    private static final int WIDEST_TILE = 128;
    private static final long WORK_PER_TILE = 1 << 16;
    private static final int LEAST_TILE_ROWS = 128;

    final int width;
    private final int height;
    private final long work;
    private final int strips;
    private final int tileRows;

    Pass(int height, int width, long work) {
        this.height = height;
        this.width = width;
        this.work = work;
        strips = Math.ceilDiv(width, WIDEST_TILE);
        long rows = Math.ceilDiv(WORK_PER_TILE * height, Math.max(1, work / strips));
        tileRows = (int) Math.min(height, LEAST_TILE_ROWS * Math.ceilDiv(rows, LEAST_TILE_ROWS));
    }

    int size() {
        return height * width;
    }

    /** Its multiply-adds or moves. */
    long work() {
        return work;
    }

    public int tiles() {
        return strips * Math.ceilDiv(height, tileRows);
    }

    public void run(int tile, double[] in, double[] out, TensorKernels kernels) {
        int bands = Math.ceilDiv(height, tileRows);
        int strip = tile / bands;
        int top = tile % bands * tileRows;
        run(top, (int) Math.min(height, (long) top + tileRows), edge(strip), edge(strip + 1), in, out, kernels);
    }

    private int edge(int strip) {
        return (int) ((long) width * strip / strips);
    }

    abstract void run(int top, int bottom, int left, int right, double[] in, double[] out, TensorKernels kernels);

    /** Moves the axes that a factor leaves alone to the front, so that its product runs along whole vectors. */
    static final class Transposition extends Pass {
        private final int[] byColumn;
        private final int[] byRow;

        Transposition(Space from, Space columns, Space rows) {
            super(rows.size(), columns.size(), from.size());
            byColumn = columns.offsets(from::stride);
            byRow = rows.offsets(from::stride);
        }

        @Override
        void run(int top, int bottom, int left, int right, double[] in, double[] out, TensorKernels kernels) {
            for (int row = top; row < bottom; row++) {
                for (int column = left; column < right; column++) {
                    out[row * width + column] = in[byRow[row] + byColumn[column]];
                }
            }
        }
    }

    /** Multiplies by a factor. Inputs that are axes already pick the slab of rows that it reads. */
    static final class Product extends Pass {
        private final SparseMatrix matrix;

        Product(Factor factor, int rowsPerSlab, int width) {
            super(factor.inputs.size(), width, (long) factor.rows.entries() * width);
            matrix = factor.rows.blockDiagonal(rowsPerSlab, factor.outputs.size());
        }

        @Override
        void run(int top, int bottom, int left, int right, double[] in, double[] out, TensorKernels kernels) {
            kernels.multiply(matrix, top, bottom, left, right, width, in, out);
        }
    }
}
