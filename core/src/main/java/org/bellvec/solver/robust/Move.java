package org.bellvec.solver.robust;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One of nature's options in a row: a weight for each outcome. With pools, it is more than nature can really do. */
record Move(DoubleArrayList weights, List<Pool> pools) {
    /** Enough for every order of five successors. */
    private static final int MOST_ORDERS = 400;

    /** A probability that nature may send whole to any one of these nodes. */
    record Pool(double weight, IntList nodes) {}

    /** The row's latest distribution. */
    static Move of(UncertainRow row) {
        return new Move(new DoubleArrayList(row.weights(), 0, row.size()), List.of());
    }

    /**
     * Lists moves of which one is at least as bad as the row's worst distribution, for any values within the error of these. Only successors
     * that are tied with the pivot, or with the one that gets the shift, can change places to any effect. A few are put in every order that
     * matters, and many are pooled.
     */
    static void forEachCandidate(UncertainRow row, double[] values, double error, Consumer<Move> visitor) {
        int[] order = row.sort(1, values);
        double level = row.worth(order[row.distribute(order)]);
        int from = countBelow(row, order, Math.nextDown(level - 2 * error));
        int to = countBelow(row, order, Math.nextUp(level + 2 * error));
        int head = countBelow(row, order, Math.nextUp(row.worth(order[0]) + 2 * error));
        IntList tied = successors(row, order, from, to);
        IntList favourites = row.shift() > 0 ? successors(row, order, 0, head) : IntList.of(UncertainRow.END);
        if (Math.scalb((double) favourites.size() * tied.size(), tied.size() - 1) > MOST_ORDERS) {
            List<Pool> pools =
                    new ArrayList<>(List.of(new Pool(row.pool(order, from), tied), new Pool(row.shift(), favourites)));
            pools.removeIf(pool -> pool.weight() <= 0);
            visitor.accept(new Move(of(row).weights(), pools));
            return;
        }
        for (int favourite : favourites) {
            for (int filled = 0; filled < 1 << tied.size(); filled++) {
                for (int pivot = 0; pivot < tied.size(); pivot++) {
                    if ((filled >> pivot & 1) == 0) {
                        row.distribute(reordered(row, order, from, to, tied, favourite, filled, pivot));
                        visitor.accept(of(row));
                    }
                }
            }
        }
    }

    /** The favourite, those surely before the tie, the tied ones in the set {@code filled}, the pivot, and the rest. */
    private static int[] reordered(
            UncertainRow row, int[] order, int from, int to, IntList tied, int favourite, int filled, int pivot) {
        int[] result = new int[row.size()];
        int count = 0;
        for (int rank = 0; rank < 4; rank++) {
            for (int position = 0; position < result.length; position++) {
                int next = row.next(order[position]);
                int index = position < from || position >= to ? -1 : tied.indexOf(next);
                boolean before = position < from || (index >= 0 && (filled >> index & 1) != 0);
                if (rank == (next == favourite ? 0 : before ? 1 : index == pivot ? 2 : 3)) {
                    result[count++] = order[position];
                }
            }
        }
        return result;
    }

    private static int countBelow(UncertainRow row, int[] order, double level) {
        int count = 0;
        while (count < row.size() && row.worth(order[count]) < level) {
            count++;
        }
        return count;
    }

    private static IntList successors(UncertainRow row, int[] order, int from, int to) {
        return IntArrayList.toList(IntStream.range(from, to)
                .map(position -> row.next(order[position]))
                .sorted()
                .distinct());
    }
}
