package org.bellvec.simd;

/**
 * The passes of a Q-learning round over a run of rows, in plain Java. {@link VectorSamplingKernels} gives the same bits.
 *
 * <p>A row's random bits are a 32-bit hash of its number plus half of a key. Each key is fresh, so a row's draws are
 * uniform and independent from round to round, and no generator's state ties the result to a vector width.
 */
public sealed class SamplingKernels permits VectorSamplingKernels {
    static final int STRIDE = 0x9e3779b9;
    static final int FIRST_MULTIPLIER = 0x85ebca6b;
    static final int SECOND_MULTIPLIER = 0xc2b2ae35;

    SamplingKernels() {}

    /** Draws one outcome of every row. */
    public void draw(AliasRows table, long key, Samples samples) {
        samples.resize(table.first().length);
        int[] cells = table.cells();
        int[] picks = samples.picks;
        int[] nexts = samples.nexts;
        int cellKey = (int) key;
        int coinKey = (int) (key >>> 32);
        for (int row = 0; row < samples.rows; row++) {
            int pick = table.pick(row, mix(row * STRIDE + cellKey), mix(row * STRIDE + coinKey));
            picks[row] = pick;
            nexts[row] = Math.max(cells[pick], -1) + 1;
        }
        if (table.rowRewards().length > 0) {
            samples.rewards = table.rowRewards();
            return;
        }
        for (int row = 0; row < samples.rows; row++) {
            samples.ownRewards[row] = table.cellRewards()[picks[row]];
        }
    }

    private static int mix(int bits) {
        int z = (bits ^ (bits >>> 16)) * FIRST_MULTIPLIER;
        z = (z ^ (z >>> 13)) * SECOND_MULTIPLIER;
        return z ^ (z >>> 16);
    }

    /** q ← (1 − rate)·q + rate·(sign·reward + discount·values[next]). */
    public void update(Samples samples, double[] values, double sign, double discount, double rate, double[] q) {
        int[] nexts = samples.nexts;
        double[] rewards = samples.rewards;
        for (int row = 0; row < samples.rows; row++) {
            double target = Fma.of(values[nexts[row]], discount, rewards[row] * sign);
            q[row] = Fma.of(q[row], 1 - rate, target * rate);
        }
    }

    /** Raises {@code best[i]} to {@code q[from + i]} wherever that is higher, for i below {@code count}. */
    public void raise(double[] best, double[] q, int from, int count) {
        raiseEach(best, q, from, 0, count);
    }

    static void raiseEach(double[] best, double[] q, int from, int first, int count) {
        for (int i = first; i < count; i++) {
            best[i] = Math.max(best[i], q[from + i]);
        }
    }
}
