package org.bellvec.model;

import java.util.Objects;
import org.bellvec.common.ProgressListener;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Require;

/** How a model is built, read or generated. Immutable: each {@code with} method returns a changed copy. */
public final class ModelOptions {
    private final long memoryLimit;
    private final double rowSumTolerance;
    private final boolean matrixFree;
    private final int threads;
    private final ProgressListener progress;

    private ModelOptions(
            long memoryLimit, double rowSumTolerance, boolean matrixFree, int threads, ProgressListener progress) {
        this.memoryLimit = memoryLimit;
        this.rowSumTolerance = rowSumTolerance;
        this.matrixFree = matrixFree;
        this.threads = threads;
        this.progress = Objects.requireNonNull(progress, "progress");
    }

    /** Nine tenths of the machine's or container's memory, a row sum tolerance of 1e-5, all cores, and no listener. */
    public static ModelOptions defaults() {
        return new ModelOptions(
                Memory.defaultLimit(),
                Distributions.SUM_TOLERANCE,
                false,
                Runtime.getRuntime().availableProcessors(),
                ProgressListener.NONE);
    }

    /** The most off-heap memory that building may take, which the JVM's own limits do not cover. */
    public ModelOptions withMemoryLimit(long bytes) {
        if (bytes <= 0) {
            throw new IllegalArgumentException("The memory limit must be above 0, not " + bytes);
        }
        return new ModelOptions(bytes, rowSumTolerance, matrixFree, threads, progress);
    }

    /** A row whose probabilities sum to within this of 1 is rescaled; any other is refused. */
    public ModelOptions withRowSumTolerance(double tolerance) {
        if (!(tolerance >= 0 && tolerance < 1)) {
            throw new IllegalArgumentException(
                    "The row sum tolerance must be at least 0 and below 1, not " + tolerance);
        }
        return new ModelOptions(memoryLimit, tolerance, matrixFree, threads, progress);
    }

    /** Asks the catalog for a model that stores no transitions. A family without such a form is packed as usual. */
    public ModelOptions withMatrixFree(boolean wanted) {
        return new ModelOptions(memoryLimit, rowSumTolerance, wanted, threads, progress);
    }

    /** The most threads to use, the caller's included. No result depends on it. */
    public ModelOptions withThreads(int count) {
        Require.count("number of threads", count);
        return new ModelOptions(memoryLimit, rowSumTolerance, matrixFree, count, progress);
    }

    /** Reports how far reading and packing have come. */
    public ModelOptions withProgress(ProgressListener listener) {
        return new ModelOptions(memoryLimit, rowSumTolerance, matrixFree, threads, listener);
    }

    /** See {@link #withMemoryLimit}. */
    public long memoryLimit() {
        return memoryLimit;
    }

    /** See {@link #withRowSumTolerance}. */
    public double rowSumTolerance() {
        return rowSumTolerance;
    }

    /** See {@link #withMatrixFree}. */
    public boolean matrixFree() {
        return matrixFree;
    }

    /** See {@link #withThreads}. */
    public int threads() {
        return threads;
    }

    /** See {@link #withProgress}. */
    public ProgressListener progress() {
        return progress;
    }
}
