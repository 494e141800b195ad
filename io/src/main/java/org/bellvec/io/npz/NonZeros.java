package org.bellvec.io.npz;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;

/** The entries of a dense array that are not 0, with their positions in its storage. */
final class NonZeros {
    private static final int BYTES_EACH = 40;

    private final LongArrayList positions = new LongArrayList();
    private final DoubleArrayList values = new DoubleArrayList();
    private final long[] strides;
    private final int[] lengths;

    NonZeros(NpyArray array, ModelOptions options) throws IOException {
        strides = IntStream.range(0, array.rank()).mapToLong(array::stride).toArray();
        lengths = IntStream.range(0, array.rank()).map(array::length).toArray();
        MemoryBudget budget = new MemoryBudget(options.memoryLimit());
        array.forEachNonZero((position, value) -> {
            if (size() == values.elements().length) {
                budget.require((double) BYTES_EACH * size());
                Memory.grownCapacity("The array " + FileFault.quoted(array.name), size() + 1L, BYTES_EACH / 2);
            }
            positions.add(position);
            values.add(value);
        });
    }

    int size() {
        return values.size();
    }

    double value(int entry) {
        return values.getDouble(entry);
    }

    int index(int entry, int axis) {
        return (int) (positions.getLong(entry) / strides[axis] % lengths[axis]);
    }

    /** The entries in the order of an axis. */
    int[] sortedBy(int axis) {
        int[] next = new int[lengths[axis] + 1];
        for (int entry = 0; entry < size(); entry++) {
            next[index(entry, axis) + 1]++;
        }
        for (int i = 1; i < next.length; i++) {
            next[i] += next[i - 1];
        }
        int[] sorted = new int[size()];
        for (int entry = 0; entry < size(); entry++) {
            sorted[next[index(entry, axis)]++] = entry;
        }
        return sorted;
    }

    /** What another array of the same shape holds at each entry. Its order of storage may differ. */
    double[] lookUp(NpyArray other) throws IOException {
        long[] otherStrides =
                IntStream.range(0, other.rank()).mapToLong(other::stride).toArray();
        boolean sameOrder = Arrays.equals(strides, otherStrides);
        double[] found = new double[size()];
        other.forEachNonZero((position, value) -> {
            long own = sameOrder ? position : 0;
            for (int axis = 0; !sameOrder && axis < lengths.length; axis++) {
                own += position / otherStrides[axis] % lengths[axis] * strides[axis];
            }
            int entry = Arrays.binarySearch(positions.elements(), 0, size(), own);
            if (entry >= 0) {
                found[entry] = value;
            }
        });
        return found;
    }
}
