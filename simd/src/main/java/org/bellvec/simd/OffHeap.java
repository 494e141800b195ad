package org.bellvec.simd;

import java.lang.foreign.MemorySegment;

/**
 * Tells the compiler that a segment is native. Once anything in the JVM has made a segment on the heap, a kernel that is compiled
 * early would otherwise make two virtual calls for each load, and run a third slower for good.
 */
final class OffHeap {
    private static final Class<? extends MemorySegment> NATIVE = MemorySegment.NULL.getClass();

    private OffHeap() {}

    static MemorySegment of(MemorySegment segment) {
        return NATIVE.cast(segment);
    }
}
