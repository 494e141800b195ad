package org.bellvec.simd;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's working memory. It grows to fit the largest block, and then allocates no more. */
public final class Scratch {
    final int[] batch = new int[4];
    final Gather gather = new Gather();
    final ShortRows shortRows = new ShortRows();
    final Rivals rivals = new Rivals();
    private int[] code = {};
    private int[] headers = {};
    private double[] sums = {};
    private double[] slots = {};
    private @Nullable Object owner;
    private @Nullable Object local;

    /** Copies the block's code to the heap, where reading it costs fewer checks. */
    int[] load(Block block) {
        int length = block.codeLength();
        if (code.length < length) {
            code = new int[length + length / 4];
        }
        MemorySegment.copy(block.code(), ValueLayout.JAVA_INT, 0, code, 0, length);
        return code;
    }

    int[] headers(int length) {
        if (headers.length < length) {
            headers = new int[length + length / 4];
        }
        return headers;
    }

    public double[] sums(int length) {
        if (sums.length < length) {
            sums = new double[length + length / 4];
        }
        return sums;
    }

    double[] slots(int length) {
        if (slots.length < length) {
            slots = new double[length];
        }
        return slots;
    }

    /** What an operator keeps for this thread. It is made again if another has asked in between. */
    @SuppressWarnings("ReferenceEquality") // Owners are known by identity.
    public <T> T local(Object asker, Class<T> type, Supplier<T> create) {
        if (local == null || owner != asker) {
            owner = asker;
            local = create.get();
        }
        return type.cast(local);
    }
}
