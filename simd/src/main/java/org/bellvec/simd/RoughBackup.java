package org.bellvec.simd;

/** Backs up values of two bytes through rough {@link CompressedRows}, and keeps the range of what it has found. One thread's. */
public final class RoughBackup {
    private long[] runningSums = {};
    private int[] results = {};
    private int[] changes = {};
    private int lowestChange;
    private int highestChange;
    private int largest;

    public void clear() {
        lowestChange = Integer.MAX_VALUE;
        highestChange = Integer.MIN_VALUE;
        largest = 0;
    }

    /** Includes the changes and the largest result since it was cleared. */
    public void addTo(Change change) {
        if (lowestChange <= highestChange) {
            change.include(lowestChange, highestChange, largest, largest);
        }
    }

    /**
     * Writes source + discount·(P·values − mean) for the block's states below {@code end}, and returns the sum of that. Where two
     * bytes cannot hold a result, only the range shows it rightly.
     */
    public long backUp(
            CompressedRows rows, int end, double discount, double mean, short[] source, short[] values, short[] out) {
        int count = end - rows.firstState;
        if (results.length < count) {
            results = new int[2 * count];
            changes = new int[results.length];
        }
        if (runningSums.length <= rows.cells()) {
            runningSums = new long[rows.cells() + rows.cells() / 4 + 1];
        }
        accumulate(rows.rough, rows.cells(), values, runningSums);
        // In fractions of 2⁴⁶, with a half that makes the shift round to the nearest.
        long offset = (long) ((0.5 - discount * mean) * 0x1p46);
        difference(rows, count, (long) (discount * 0x1p31), offset, source, values);
        for (int i = 0; i < count; i++) {
            out[rows.firstState + i] = (short) results[i];
        }
        return measure(results, changes, count);
    }

    /**
     * Whole numbers add exactly, even past an overflow, so one running sum over all cells serves every row, and no branch depends
     * on a row's length.
     */
    private static void accumulate(int[] cells, int count, short[] values, long[] sums) {
        int mask = values.length - 1;
        long sum = 0;
        for (int cell = 0; cell < count; cell++) {
            int both = cells[cell];
            sum += (long) both * values[both & mask];
            sums[cell + 1] = sum;
        }
    }

    private void difference(
            CompressedRows rows, int count, long discount, long offset, short[] source, short[] values) {
        int[] ends = rows.first;
        int first = rows.firstState;
        long before = 0;
        for (int row = 0; row < count; row++) {
            long after = runningSums[ends[row + 1]];
            int result = source[first + row] + (int) ((((after - before) >> 16) * discount + offset) >> 46);
            results[row] = result;
            changes[row] = result - values[first + row];
            before = after;
        }
    }

    private long measure(int[] found, int[] changed, int count) {
        int low = lowestChange;
        int high = highestChange;
        int most = largest;
        int sum = 0;
        for (int i = 0; i < count; i++) {
            low = Math.min(low, changed[i]);
            high = Math.max(high, changed[i]);
            most = Math.max(most, Math.abs(found[i]));
            sum += found[i];
        }
        lowestChange = low;
        highestChange = high;
        largest = most;
        return sum;
    }
}
