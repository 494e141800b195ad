package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.runtime.Memory;
import org.jspecify.annotations.Nullable;

/**
 * Which entries an elimination stores. Rows and columns are ranks in the order of elimination, and the end of the episode has
 * the last. A row's columns ascend, so its entries are those of states that go before it, those of later ones, and the end.
 */
final class FillPattern {

    private final int[] order;
    private final int[] rankOf;
    private final int[] firstEntry;
    private final int[] firstLater;
    private final int[] lastRow;
    private int[] columns = {};
    private int entries;
    private long work;

    private FillPattern(int[] order) {
        this.order = order;
        rankOf = new int[order.length + 1];
        for (int rank = 0; rank < order.length; rank++) {
            rankOf[order[rank]] = rank;
        }
        rankOf[order.length] = order.length;
        firstEntry = new int[order.length + 1];
        firstLater = new int[order.length];
        lastRow = new int[order.length + 1];
        Arrays.fill(lastRow, -1);
    }

    /** Every entry that the order fills in. Null if that passes the limit, or the thread is interrupted. */
    static @Nullable FillPattern complete(Chain chain, int[] order, FillLimit limit) {
        FillPattern pattern = new FillPattern(order);
        for (int rank = 0; rank < order.length; rank++) {
            long before = pattern.work + pattern.entries();
            pattern.addRow(chain, rank);
            limit.charge(pattern.work + pattern.entries() - before);
            if (limit.isPassedBy((double) pattern.work, pattern.entries())) {
                return null;
            }
        }
        return pattern;
    }

    private void addRow(Chain chain, int rank) {
        // A row has at most one entry for each column.
        if (entries + (long) lastRow.length > columns.length) {
            columns = Arrays.copyOf(
                    columns, Memory.grownCapacity("An elimination", entries + (long) lastRow.length, Integer.BYTES));
        }
        lastRow[rank] = rank;
        add(rank, order.length);
        for (int edge = chain.firstEdge(order[rank]); edge < chain.firstEdge(order[rank] + 1); edge++) {
            add(rank, rankOf[chain.target(edge)]);
        }
        int earlier = 0;
        for (int entry = firstEntry[rank]; entry < entries; entry++) {
            int column = columns[entry];
            if (column < rank) {
                earlier++;
                for (int j = firstLater[column]; j < firstEntry[column + 1]; j++, work++) {
                    add(rank, columns[j]);
                }
            }
        }
        Arrays.sort(columns, firstEntry[rank], entries);
        firstLater[rank] = firstEntry[rank] + earlier;
        firstEntry[rank + 1] = entries;
    }

    private void add(int rank, int column) {
        if (lastRow[column] != rank) {
            lastRow[column] = rank;
            columns[entries++] = column;
        }
    }

    /** The state of each rank. */
    int[] order() {
        return order;
    }

    int rankOf(int state) {
        return rankOf[state];
    }

    int firstEntry(int rank) {
        return firstEntry[rank];
    }

    int firstLater(int rank) {
        return firstLater[rank];
    }

    /** By entry. The array may be longer than there are entries. */
    int[] columns() {
        return columns;
    }

    int entries() {
        return entries;
    }

    /** The multiply-adds of the elimination. */
    long work() {
        return work;
    }
}
