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
    private final long work;
    private final int strips;
    private final int bands;
    private final int bandRows;
    private final int tilesPerTask;

    /** Takes each slab's offset in the input, and the {@link Cost} of one column. */
    TiledPass(int width, int height, int[] slabs, double columnWork) {
        this.width = width;
        this.height = height;
        this.slabs = slabs;
        work = (long) Math.ceil(columnWork * width * slabs.length);
        strips = Math.ceilDiv(width, WIDEST_TILE);
        double rowWork = Math.max(1, columnWork * width / strips / height);
        bandRows = (int) Math.min(height, ROWS_TOGETHER * Math.ceil(WORK_PER_TASK / rowWork / ROWS_TOGETHER));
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
            int top = tile % bands * bandRows;
            int strip = tile / bands % strips;
            int slab = tile / bands / strips;
            int left = (int) ((long) width * strip / strips);
            int columns = (int) (width * (strip + 1L) / strips) - left;
            int first = tensors.step * rowsPerStep() + top;
            int bottom = first + Math.min(bandRows, height - top);
            int outAt = tensors.outAt + (slab * height + top) * width + left;
            int rewardsAt = rewardsAt(tensors, slab, left);
            run(
                    new Tile(first, bottom, columns, tensors.inAt + slabs[slab] + left, outAt, width, rewardsAt),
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
            super(byColumn.length, byRow.length, new int[1], Cost.INDEXED * byRow.length);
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

        Product(SparseMatrix matrix, int steps, int width, int height, int[] slabs) {
            super(width, height, slabs, Pass.price(width) * matrix.entries() / steps + 2.0 * height);
            this.matrix = matrix;
            rowsPerStep = steps > 1 ? height : 0;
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

        Maximum(MaxPlusMatrix matrix, int width, int height, int[] slabs, RewardOffsets rewards, boolean discounts) {
            int rows = matrix.first().length - 1;
            super(width, height, slabs, (2 * Pass.price(width) * matrix.first()[rows] / rows + 4) * height);
            this.matrix = matrix;
            this.rewards = rewards;
            this.discounts = discounts;
            rowsPerStep = rows > height ? height : 0;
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
