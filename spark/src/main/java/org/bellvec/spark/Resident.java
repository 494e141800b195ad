package org.bellvec.spark;

import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.bellvec.model.Model;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Block;
import org.bellvec.storage.FramedModel;
import org.bellvec.storage.MatrixFreeModel;

/** What an executor's partitions of one model share: its source, and arrays in which each has its own range. */
final class Resident {
    final Model model;
    final double[] out;
    final int[] slots;

    private final Semaphore copies;
    private final BitSet busySlices = new BitSet();

    Resident(Model model) {
        Memory.requireHeap("An executor's values", 36.0 * model.states());
        this.model = model;
        out = new double[Block.padded(model.states())];
        slots = new int[out.length];
        // Half the heap, less these arrays and a broadcast with its pieces.
        long spare = Runtime.getRuntime().maxMemory() / 2 - 28L * out.length;
        copies = new Semaphore(Math.clamp(spare / (8L * out.length), 1, Integer.MAX_VALUE));
    }

    /** The model, if its rows are packed already. Otherwise each partition packs its own range. */
    static Optional<FramedModel> storedRows(Model model) {
        return model.unwrap(FramedModel.class).filter(framed -> !(framed instanceof MatrixFreeModel));
    }

    @FunctionalInterface
    interface Work<T> {
        T get() throws InterruptedException;
    }

    /** For work that makes an array of all the values. No more run at once than the heap has room for. */
    <T> T withCopy(Work<T> work) throws InterruptedException {
        copies.acquire();
        try {
            return work.get();
        } finally {
            copies.release();
        }
    }

    /** Within a round no ranges overlap, but those of two solves, or of a task that Spark runs twice, can. */
    <T> T withRange(int from, int to, Work<T> work) throws InterruptedException {
        int first = from / Block.SLICE;
        int end = to / Block.SLICE;
        synchronized (this) {
            while (!busySlices.get(first, end).isEmpty()) {
                wait();
            }
            busySlices.set(first, end);
        }
        try {
            return work.get();
        } finally {
            synchronized (this) {
                busySlices.clear(first, end);
                notifyAll();
            }
        }
    }
}
