package org.bellvec.solver.chain.krylov;

import java.util.Arrays;

/**
 * The rows of a sparse factor, written one after another. An entry is one double whose low bits are its column, which saves a
 * third of the memory traffic and leaves at least 22 bits of the weight.
 */
final class Triangle {
    final int[] first;
    final int mask;
    double[] entries;
    int size;

    Triangle(int rows, int columns, int cells) {
        first = new int[rows + 1];
        mask = -1 >>> Integer.numberOfLeadingZeros(columns);
        entries = new double[cells];
    }

    void reserve(int more) {
        if (size + more > entries.length) {
            entries = Arrays.copyOf(entries, size + more + size / 2);
        }
    }

    /** Returns the weight as it is kept. */
    double add(int column, double weight) {
        // A subnormal number would slow every product.
        double normal = Math.abs(weight) < 0x1p-500 ? 0x1p-500 : weight;
        double entry = Double.longBitsToDouble((Double.doubleToRawLongBits(normal) & ~(long) mask) | column);
        entries[size++] = entry;
        return entry;
    }

    static int column(double entry, int mask) {
        return (int) Double.doubleToRawLongBits(entry) & mask;
    }
}
