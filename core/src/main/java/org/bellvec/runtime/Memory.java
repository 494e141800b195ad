package org.bellvec.runtime;

import org.bellvec.common.MemoryLimitException;

/** The limits that jobs are checked against before they allocate. */
public final class Memory {
    /** The longest array that every JVM allows, rounded down to whole slices. */
    public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 15;

    private Memory() {}

    /** Nine tenths of the memory of the machine, or of the container that the JVM runs in. */
    public static long defaultLimit() {
        return MachineMemory.total() / 10 * 9;
    }

    /** The most that the heap may grow to, beside the native memory that is held now. */
    public static long usableHeap() {
        return Math.min(Runtime.getRuntime().maxMemory(), MachineMemory.left());
    }

    /** Refuses a job whose arrays cannot fit in the Java heap, or in the machine beside the models. */
    public static void requireHeap(String job, double bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > 0.9 * (double) heap) {
            throw new MemoryLimitException(job, bytes, "the usable Java heap (-Xmx)", heap / 10 * 9);
        }
        MachineMemory.requireRoomForHeap(job, (long) bytes);
    }

    /** The next capacity of a growing array that must hold {@code needed} elements of the given size. */
    public static int grownCapacity(String job, long needed, int bytesEach) {
        if (needed > LONGEST_ARRAY) {
            throw new MemoryLimitException(
                    job, (double) needed * bytesEach, "the largest array", (long) LONGEST_ARRAY * bytesEach);
        }
        int capacity = (int) Math.min(LONGEST_ARRAY, needed + needed / 2 + 16);
        requireHeap(job, 2.0 * capacity * bytesEach);
        return capacity;
    }
}
