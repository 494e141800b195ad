package org.bellvec.simd;

import static org.bellvec.simd.Vectors.DOUBLES;
import static org.bellvec.simd.Vectors.LANES;
import static org.bellvec.simd.Vectors.fma;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** The round on four or eight lanes. Each kind of load has its own short loop, so that many cache misses overlap. */
final class VectorSamplingKernels extends SamplingKernels {
    private static final VectorSpecies<Integer> INTS = DOUBLES.withLanes(int.class);
    private static final int INT_LANES = INTS.length();

    /** The high half of a product is taken in 32-bit lanes, which needs a factor of 16 bits. */
    private static final int LONGEST_ROW = 0xffff;

    @Override
    public void draw(AliasRows table, long key, Samples samples) {
        if (table.longestRow() > LONGEST_ROW) {
            super.draw(table, key, samples);
            return;
        }
        samples.resize(table.first().length);
        chooseCells(table.first(), table.counts(), (int) key, samples.picks, samples.rows);
        drawCoins((int) (key >>> 32), samples.nexts, samples.rows);
        readCells(table.cells(), samples.picks, samples.nexts, samples.rows);
        if (table.rowRewards().length > 0) {
            samples.rewards = table.rowRewards();
        } else {
            readRewards(table.cellRewards(), samples.picks, samples.ownRewards, samples.rows);
        }
    }

    private static void chooseCells(int[] first, int[] counts, int key, int[] picks, int rows) {
        IntVector counter = IntVector.zero(INTS).addIndex(1).mul(STRIDE).add(key);
        for (int row = 0; row < rows; row += INT_LANES) {
            IntVector bits = mix(counter);
            IntVector count = IntVector.fromArray(INTS, counts, row);
            IntVector low = bits.and(0xffff).mul(count).lanewise(VectorOperators.LSHR, 16);
            IntVector cell =
                    bits.lanewise(VectorOperators.LSHR, 16).mul(count).add(low).lanewise(VectorOperators.LSHR, 16);
            cell.mul(AliasRows.CELL_INTS)
                    .add(IntVector.fromArray(INTS, first, row))
                    .intoArray(picks, row);
            counter = counter.add(STRIDE * INT_LANES);
        }
    }

    private static void drawCoins(int key, int[] coins, int rows) {
        IntVector counter = IntVector.zero(INTS).addIndex(1).mul(STRIDE).add(key);
        for (int row = 0; row < rows; row += INT_LANES) {
            mix(counter).lanewise(VectorOperators.LSHR, 1).intoArray(coins, row);
            counter = counter.add(STRIDE * INT_LANES);
        }
    }

    /** Replaces each coin with its successor. Plain loads beat two dependent gathers, as more cache misses overlap. */
    private static void readCells(int[] cells, int[] picks, int[] coins, int rows) {
        for (int row = 0; row < rows; row++) {
            int pick = picks[row] + 1 + ((cells[picks[row]] - coins[row]) >>> 31);
            picks[row] = pick;
            coins[row] = cells[pick];
        }
        for (int row = 0; row < rows; row += INT_LANES) {
            IntVector.fromArray(INTS, coins, row).max(-1).add(1).intoArray(coins, row);
        }
    }

    private static void readRewards(double[] cellRewards, int[] picks, double[] rewards, int rows) {
        for (int row = 0; row < rows; row += LANES) {
            DoubleVector.fromArray(DOUBLES, cellRewards, 0, picks, row).intoArray(rewards, row);
        }
    }

    private static IntVector mix(IntVector bits) {
        IntVector z = bits.lanewise(VectorOperators.XOR, bits.lanewise(VectorOperators.LSHR, 16))
                .mul(FIRST_MULTIPLIER);
        z = z.lanewise(VectorOperators.XOR, z.lanewise(VectorOperators.LSHR, 13))
                .mul(SECOND_MULTIPLIER);
        return z.lanewise(VectorOperators.XOR, z.lanewise(VectorOperators.LSHR, 16));
    }

    @Override
    public void update(Samples samples, double[] values, double sign, double discount, double rate, double[] q) {
        int[] nexts = samples.nexts;
        double[] rewards = samples.rewards;
        DoubleVector discounts = DoubleVector.broadcast(DOUBLES, discount);
        DoubleVector kept = DoubleVector.broadcast(DOUBLES, 1 - rate);
        for (int row = 0; row < samples.rows; row += LANES) {
            DoubleVector next = DoubleVector.fromArray(DOUBLES, values, 0, nexts, row);
            DoubleVector target = fma(
                    next,
                    discounts,
                    DoubleVector.fromArray(DOUBLES, rewards, row).mul(sign));
            fma(DoubleVector.fromArray(DOUBLES, q, row), kept, target.mul(rate)).intoArray(q, row);
        }
    }

    @Override
    public void raise(double[] best, double[] q, int from, int count) {
        int whole = DOUBLES.loopBound(count);
        for (int i = 0; i < whole; i += LANES) {
            DoubleVector.fromArray(DOUBLES, best, i)
                    .max(DoubleVector.fromArray(DOUBLES, q, from + i))
                    .intoArray(best, i);
        }
        raiseEach(best, q, from, whole, count);
    }
}
