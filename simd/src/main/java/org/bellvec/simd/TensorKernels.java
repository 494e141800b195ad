package org.bellvec.simd;

/** The expectations and maximisations of structured problems, in plain Java. {@link VectorTensorKernels} gives the same bits. */
public sealed class TensorKernels permits VectorTensorKernels {
    TensorKernels() {}

    /** Writes a tile of matrix × {@code in}. Each sum is in the order of the matrix's entries. */
    public void multiply(SparseMatrix matrix, Tile tile, double[] in, double[] out) {
        for (int row = tile.top(), at = tile.outAt(); row < tile.bottom(); row++, at += tile.width()) {
            for (int column = 0; column < tile.columns(); column++) {
                out[at + column] = product(matrix, row, in, tile.inAt() + column);
            }
        }
    }

    private static double product(SparseMatrix matrix, int row, double[] in, int inAt) {
        double sum = 0;
        for (int entry = matrix.first[row], end = matrix.first[row + 1]; entry != end; entry++) {
            sum = Fma.of(matrix.values[entry], in[inAt + matrix.columns[entry]], sum);
        }
        return sum;
    }

    /** Writes a tile of the largest scale·reward + discount·operand, and the first action that attains it. An empty row gives −∞. */
    public void maximize(MaxPlusMatrix matrix, Tile tile, double discount, Tensors tensors) {
        for (int row = tile.top(), at = tile.outAt(); row < tile.bottom(); row++, at += tile.width()) {
            for (int column = 0; column < tile.columns(); column++) {
                int rewardsAt = tile.rewardsAt() + (matrix.byColumn() ? column : 0);
                maximizeOne(matrix, row, discount, tensors, tile.inAt() + column, rewardsAt, at + column);
            }
        }
    }

    private static void maximizeOne(
            MaxPlusMatrix matrix, int row, double discount, Tensors tensors, int inAt, int rewardsAt, int outAt) {
        SparseMatrix corners = matrix.corners();
        double[] in = tensors.in;
        double best = Double.NEGATIVE_INFINITY;
        int chosen = -1;
        for (int entry = matrix.first()[row], end = matrix.first()[row + 1]; entry != end; entry++) {
            double future = corners == null ? in[inAt + matrix.sources()[entry]] : product(corners, entry, in, inAt);
            double reward = matrix.rewards()[rewardsAt + matrix.rewardOffsets()[entry]];
            double value = Fma.of(discount, future, tensors.rewardScale * reward);
            if (value > best) {
                best = value;
                chosen = entry;
            }
        }
        tensors.out[outAt] = best;
        double earlier =
                chosen < 0 || tensors.inActions.length == 0 ? 0 : tensors.inActions[inAt + matrix.sources()[chosen]];
        if (tensors.outActions.length > 0) {
            tensors.outActions[outAt] = chosen < 0 ? 0 : earlier + matrix.actions()[chosen];
        }
    }

    /** Widens a range, given as its two ends, to the first {@code count} values. It returns false if one is not finite. */
    public boolean widen(double[] values, int count, double[] range) {
        for (int i = 0; i < count; i++) {
            if (!Double.isFinite(values[i])) {
                return false;
            }
            range[0] = values[i] < range[0] ? values[i] : range[0];
            range[1] = values[i] > range[1] ? values[i] : range[1];
        }
        return true;
    }

    /** The first i below the count at which scale·rewards[i] + discount·values[start + i] is largest, or −1 if not above the floor. */
    public int firstMaximum(
            double scale, double[] rewards, double discount, double[] values, int start, int count, double floor) {
        double best = floor;
        int place = -1;
        for (int i = 0; i < count; i++) {
            double sum = Fma.of(discount, values[start + i], scale * rewards[i]);
            if (sum > best) {
                best = sum;
                place = i;
            }
        }
        return place;
    }
}
