package org.bellvec.model;

import org.bellvec.common.ProgressListener;
import org.bellvec.runtime.Memory;

/** How a model is built, read or generated. Immutable: each {@code with} method returns a changed copy. */
public final class ModelOptions {
    private final long memoryLimit;
    private final double rowSumTolerance;
    private final ProgressListener progress;

    private ModelOptions(long memoryLimit, double rowSumTolerance, ProgressListener progress) {
        this.memoryLimit = memoryLimit;
        this.rowSumTolerance = rowSumTolerance;
        this.progress = progress;
    }

    /** Nine tenths of the machine's or container's memory, a row sum tolerance of 1e-5, and no listener. */
    public static ModelOptions defaults() {
        return new ModelOptions(Memory.defaultLimit(), Distributions.SUM_TOLERANCE, ProgressListener.NONE);
    }

    /** The most off-heap memory that building may take, which the JVM's own limits do not cover. */
    public ModelOptions withMemoryLimit(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("The memory limit must be above 0, not " + bytes);
        }
        return new ModelOptions(bytes, rowSumTolerance, progress);
    }

    /** A row whose probabilities sum to within this of 1 is rescaled; any other is refused. */
    public ModelOptions withRowSumTolerance(double tolerance) {
        if (!(tolerance >= 0 && tolerance < 1)) {
            throw new IllegalArgumentException(
                    "The row sum tolerance must be at least 0 and below 1, not " + tolerance);
        }
        return new ModelOptions(memoryLimit, tolerance, progress);
    }

    /** Reports how far reading and packing have come. */
    public ModelOptions withProgress(ProgressListener listener) {
        return new ModelOptions(memoryLimit, rowSumTolerance, listener);
    }

    /** See {@link #withMemoryLimit}. */
    public long memoryLimit() {
        return memoryLimit;
    }

    /** See {@link #withRowSumTolerance}. */
    public double rowSumTolerance() {
        return rowSumTolerance;
    }

    /** See {@link #withProgress}. */
    public ProgressListener progress() {
        return progress;
    }
}
