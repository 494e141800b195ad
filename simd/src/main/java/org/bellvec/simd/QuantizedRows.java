package org.bellvec.simd;

/**
 * One row for each of a block's states, at four bytes a cell, in the columns of a slice. A cell's low bits are its successor. Read as
 * a fraction of 2³¹, the whole cell is its probability, to within {@link #precision}.
 */
public final class QuantizedRows {
    private static final float UNIT = 0x1p-31f;

    private final int firstState;
    private final int[] widths;
    private final int[] cells;
    private final int mask;

    /** Each slice has as many columns as its width says. */
    public QuantizedRows(int firstState, int[] widths, int cellCount, int targets) {
        this.firstState = firstState;
        this.widths = widths;
        cells = new int[cellCount];
        mask = mask(targets);
    }

    private static int mask(int targets) {
        return -1 >>> Integer.numberOfLeadingZeros(targets);
    }

    /** About the largest error of a probability. */
    public static double precision(int targets) {
        return mask(targets) * (double) UNIT / 2;
    }

    public void set(int cell, int successor, double probability) {
        int wanted = Math.min((int) (probability * 0x1p31), Integer.MAX_VALUE - mask);
        cells[cell] = probability == 0 ? 0 : ((wanted - successor + mask / 2) & ~mask) | successor;
    }

    /** Writes discount·P·in − shift for the block's states. */
    public void multiply(float[] in, float discount, float shift, float[] out) {
        int from = 0;
        for (int slice = 0; slice < widths.length; slice++) {
            int to = from + widths[slice] * Block.SLICE;
            for (int lane = 0; lane < Block.SLICE; lane += 4) {
                multiplyFour(
                        from + lane,
                        to + lane,
                        in,
                        discount * UNIT,
                        shift,
                        out,
                        firstState + slice * Block.SLICE + lane);
            }
            from = to;
        }
    }

    private void multiplyFour(int from, int to, float[] in, float scale, float shift, float[] out, int state) {
        float a = 0;
        float b = 0;
        float c = 0;
        float d = 0;
        for (int at = from; at != to; at += Block.SLICE) {
            a += (float) cells[at] * in[cells[at] & mask];
            b += (float) cells[at + 1] * in[cells[at + 1] & mask];
            c += (float) cells[at + 2] * in[cells[at + 2] & mask];
            d += (float) cells[at + 3] * in[cells[at + 3] & mask];
        }
        out[state] = a * scale - shift;
        out[state + 1] = b * scale - shift;
        out[state + 2] = c * scale - shift;
        out[state + 3] = d * scale - shift;
    }
}
