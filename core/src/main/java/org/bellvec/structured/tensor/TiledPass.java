package org.bellvec.structured.tensor;

import org.bellvec.runtime.Cost;
import org.bellvec.simd.MaxPlusMatrix;
import org.bellvec.simd.SparseMatrix;
import org.bellvec.simd.TensorKernels;
import org.bellvec.simd.Tensors;
import org.bellvec.simd.Tile;

/**
 * A pass that writes a matrix for each of some <i>slabs</i> of the
 * input. The matrix's columns are neighbours in the input too, so kernels run along whole vectors.
 */
abstract sealed class TiledPass implements Pass {
    private static final int WIDEST_TILE = 256;
    private static final long WORK_PER_TASK = 1 << 16;
    private static final int ROWS_TOGETHER = 8;

    private final int width;
    private final int height;
    private final int[] slabs;
    private final boolean rowsLast;
    private final long work;
    private final int strips;
    private final int bands;
    private final int bandRows;
    private final int tilesPerTask;

    /**
     * @param slabs each one's offset in the input
     * @param rowsLast whether the result holds one row of all slabs after another, and not one slab after another
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Shape(int width, int height, int[] slabs, boolean rowsLast) {}

    /** Takes the {@link Cost} of one column, and how many rows its kernel wants together. */
    TiledPass(Shape shape, double columnWork, int fewestRows) {
        width = shape.width;
        height = shape.height;
        slabs = shape.slabs;
        rowsLast = shape.rowsLast;
        work = (long) Math.ceil(columnWork * width * slabs.length);
        strips = Math.ceilDiv(width, WIDEST_TILE);
        double rowWork = Math.max(1, columnWork * width / strips / height);
        // Where the rows are the slowest axis, threads share the work by bands, so those are thin.
        double together = rowsLast ? fewestRows : ROWS_TOGETHER * Math.ceil(WORK_PER_TASK / rowWork / ROWS_TOGETHER);
        bandRows = (int) Math.min(height, together);
        bands = Math.ceilDiv(height, bandRows);
        tilesPerTask = (int) Math.max(1, WORK_PER_TASK / (rowWork * bandRows));
    }

    @Override
    public final int size() {
        return width * height * slabs.length;
    }

    @Override
    public final long work() {
        return work;
    }

    @Override
    public final int tasks() {
        return Math.ceilDiv(slabs.length * strips * bands, tilesPerTask);
    }

    @Override
    public final void run(int task, Tensors tensors, Buffers local, TensorKernels kernels) {
        int end = (int) Math.min((task + 1L) * tilesPerTask, (long) slabs.length * strips * bands);
        for (int tile = task * tilesPerTask; tile < end; tile++) {
            // Tiles are numbered in the order of their results, as nearly as bands allow.
            int top = (rowsLast ? tile / (strips * slabs.length) : tile % bands) * bandRows;
            int place = rowsLast ? tile % (strips * slabs.length) : tile / bands;
            int strip = place % strips;
            int slab = place / strips;
            int left = (int) ((long) width * strip / strips);
            int columns = (int) (width * (strip + 1L) / strips) - left;
            int first = tensors.step * rowsPerStep() + top;
            int bottom = first + Math.min(bandRows, height - top);
            int rowStride = rowsLast ? width * slabs.length : width;
            int outAt = tensors.outAt + slab * width * (rowsLast ? 1 : height) + top * rowStride + left;
            int rewardsAt = rewardsAt(tensors, slab, left);
            run(
                    new Tile(first, bottom, columns, tensors.inAt + slabs[slab] + left, outAt, rowStride, rewardsAt),
                    tensors,
                    kernels);
        }
    }

    abstract void run(Tile tile, Tensors tensors, TensorKernels kernels);

    /** 0 unless each step has rows of its own. */
    int rowsPerStep() {
        return 0;
    }

    int rewardsAt(Tensors tensors, int slab, int column) {
        return 0;
    }

    /** Moves the axes that the next pass leaves alone to the front. */
    static final class Transposition extends TiledPass {
        private final int[] byColumn;
        private final int[] byRow;

        Transposition(int[] byColumn, int[] byRow) {
            super(new Shape(byColumn.length, byRow.length, new int[1], false), Cost.INDEXED * byRow.length, 1);
            this.byColumn = byColumn;
            this.byRow = byRow;
        }

        @Override
        void run(Tile tile, Tensors tensors, TensorKernels kernels) {
            move(tile, tensors.in, tensors.inAt, tensors.out);
            if (tensors.inActions.length > 0) {
                move(tile, tensors.inActions, tensors.inAt, tensors.outActions);
            }
        }

        private void move(Tile tile, double[] in, int inAt, double[] out) {
            int[] offsets = byColumn;
            int left = tile.inAt() - inAt;
            for (int row = tile.top(), at = tile.outAt() - left; row < tile.bottom(); row++, at += tile.width()) {
                for (int column = left, end = left + tile.columns(), base = inAt + byRow[row]; column < end; column++) {
                    out[at + column] = in[base + offsets[column]];
                }
            }
        }
    }

    /** Takes an expectation. */
    static final class Product extends TiledPass {
        private final SparseMatrix matrix;
        private final int rowsPerStep;

        Product(SparseMatrix matrix, int steps, Shape shape) {
            super(
                    shape,
                    Pass.price(shape.width) * matrix.entries() / steps + 2.0 * shape.height,
                    matrix.rowsTogether());
            this.matrix = matrix;
            rowsPerStep = steps > 1 ? shape.height : 0;
        }

        @Override
        int rowsPerStep() {
            return rowsPerStep;
        }

        @Override
        void run(Tile tile, Tensors tensors, TensorKernels kernels) {
            kernels.multiply(matrix, tile, tensors.in, tensors.out);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record RewardOffsets(int byStep, int[] byBatch, int[] bySlab) {}

    /** Adds rewards, and takes the best point of a variable. */
    static final class Maximum extends TiledPass {
        private final MaxPlusMatrix matrix;
        private final int rowsPerStep;
        private final RewardOffsets rewards;
        private final boolean discounts;

        Maximum(MaxPlusMatrix matrix, Shape shape, RewardOffsets rewards, boolean discounts) {
            int rows = matrix.first().length - 1;
            super(shape, (2 * Pass.price(shape.width) * matrix.first()[rows] / rows + 4) * shape.height, 1);
            this.matrix = matrix;
            this.rewards = rewards;
            this.discounts = discounts;
            rowsPerStep = rows > shape.height ? shape.height : 0;
        }

        @Override
        int rowsPerStep() {
            return rowsPerStep;
        }

        @Override
        int rewardsAt(Tensors tensors, int slab, int column) {
            return tensors.step * rewards.byStep
                    + rewards.byBatch[tensors.batch]
                    + rewards.bySlab[slab]
                    + (matrix.byColumn() ? column : 0);
        }

        @Override
        void run(Tile tile, Tensors tensors, TensorKernels kernels) {
            kernels.maximize(matrix, tile, discounts ? tensors.discount : 1, tensors);
        }

        @Override
        public boolean chooses() {
            return true;
        }
    }
}
