package org.bellvec.packed;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.bellvec.simd.Block.SLICE;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Block;
import org.bellvec.simd.BlockSuccessors;

/** The block that is being written, on the heap until its size is known. */
final class BlockBuffer {
    private static final int POOL_BITS = 10;

    int[] code = {};
    int codeSize;
    double[] data = {};
    int dataSize;
    int[] successors = {};
    double[] probabilities = {};
    int cells;
    private int[] table = new int[SLICE];
    private int tableSize;

    /** Where a vector with each hash was last seen.  Entries are checked before use. */
    private final int[] pool = new int[1 << POOL_BITS];

    /** Appends ints of any content, and returns where they start. */
    int reserveCode(long count) {
        if (codeSize + count > code.length) {
            code = Arrays.copyOf(code, Memory.grownCapacity("A block of the model", codeSize + count, Integer.BYTES));
        }
        int at = codeSize;
        codeSize += (int) count;
        return at;
    }

    /** Appends zeros, in whole slices so that vectors stay on cache lines, and returns where they start. */
    int reserveData(long count) {
        long end = dataSize + ((count + SLICE - 1) & -SLICE);
        if (end > data.length) {
            data = Arrays.copyOf(data, Memory.grownCapacity("A block of the model", end, Double.BYTES));
        }
        int at = dataSize;
        dataSize = (int) end;
        Arrays.fill(data, at, dataSize, 0);
        return at;
    }

    /** Where these eight doubles are, reusing an equal vector if one is remembered. */
    int intern(double[] vector) {
        long hash = 0;
        for (double value : vector) {
            hash = (Long.rotateLeft(hash, 29) + Double.doubleToRawLongBits(value)) * 0x9e3779b97f4a7c15L;
        }
        int bucket = (int) (hash >>> (Long.SIZE - POOL_BITS));
        int at = pool[bucket];
        if (at >= dataSize || !Arrays.equals(data, at, at + SLICE, vector, 0, SLICE)) {
            at = reserveData(SLICE);
            System.arraycopy(vector, 0, data, at, SLICE);
            pool[bucket] = at;
        }
        return at;
    }

    /** Appends cells of probability 0 that lead to {@code filler}, and returns where they start. */
    int reserveCells(long count, int filler) {
        if (cells + count > successors.length) {
            int capacity = Memory.grownCapacity("A block of the model", cells + count, Integer.BYTES + Double.BYTES);
            successors = Arrays.copyOf(successors, capacity);
            probabilities = Arrays.copyOf(probabilities, capacity);
        }
        int at = cells;
        cells += (int) count;
        Arrays.fill(successors, at, cells, filler);
        Arrays.fill(probabilities, at, cells, 0);
        return at;
    }

    void addToTable(int position) {
        if (tableSize == table.length) {
            table = Arrays.copyOf(table, 2 * tableSize);
        }
        table[tableSize++] = position;
    }

    Block moveTo(LongFunction<MemorySegment> memory, boolean sliced, boolean narrow, int firstState, int states) {
        int tableAt = reserveCode(tableSize);
        System.arraycopy(table, 0, code, tableAt, tableSize);
        Block block = new Block(
                sliced,
                firstState,
                states,
                copy(code, JAVA_INT, codeSize, memory),
                copy(data, JAVA_DOUBLE, dataSize, memory),
                narrow && cells > 0
                        ? BlockSuccessors.narrow(successors, cells, memory)
                        : copy(successors, JAVA_INT, cells, memory),
                copy(probabilities, JAVA_DOUBLE, cells, memory));
        codeSize = 0;
        dataSize = 0;
        cells = 0;
        tableSize = 0;
        Arrays.fill(pool, 0);
        return block;
    }

    /** Makes no heap segment: merely loading that class discards all compiled kernels. */
    static MemorySegment copy(Object array, ValueLayout element, int length, LongFunction<MemorySegment> memory) {
        MemorySegment segment = memory.apply(length * element.byteSize());
        MemorySegment.copy(array, 0, segment, element, 0, length);
        return segment;
    }
}
