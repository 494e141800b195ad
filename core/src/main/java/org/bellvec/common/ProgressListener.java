package org.bellvec.common;

/** Hears how far a long call has come. It is called often, on the calling thread, so it must be quick. */
@FunctionalInterface
public interface ProgressListener {
    /** Ignores progress. */
    ProgressListener NONE = (task, fraction) -> {};

    /**
     * Reports progress.
     *
     * @param task a word such as "Reading" or "Solving"
     * @param fraction an estimate, from 0 to 1, of how much of that task is done
     */
    void onProgress(String task, double fraction);
}
