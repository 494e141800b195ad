package org.bellvec.simd;

/** The expectations and maximisations of structured problems, in plain Java. {@link VectorTensorKernels} gives the same bits. */
public sealed class TensorKernels permits VectorTensorKernels {
    TensorKernels() {}

    /**
     * Writes one tile of matrix × {@code in}, where {@code in} and {@code out} are dense, with rows of this width. Each sum is in
     * the order of the matrix's entries.
     */
    public void multiply(
            SparseMatrix matrix, int top, int bottom, int left, int right, int width, double[] in, double[] out) {
        for (int row = top; row < bottom; row++) {
            for (int column = left; column < right; column++) {
                double sum = 0;
                for (int entry = matrix.first[row]; entry < matrix.first[row + 1]; entry++) {
                    sum = Fma.of(matrix.values[entry], in[matrix.columns[entry] * width + column], sum);
                }
                out[row * width + column] = sum;
            }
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
