package org.bellvec.study;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out a study's runs somewhere other than on this JVM's threads, with a {@link Study#worker} at the far end. */
public interface RunExecutor {
    /**
     * How a run ended.
     *
     * @param spec the run
     * @param result what it came to, or null if it failed
     * @param failure why it failed; empty if it did not
     */
    record Ending(RunSpec spec, @Nullable RunRecord result, String failure) implements Serializable {}

    /** Hears of each run's end. */
    @FunctionalInterface
    interface Listener {
        /** Saves the run. */
        void ended(Ending ending) throws IOException;
    }

    /** Does each run once, in any order, and tells the listener on the calling thread. If it throws, it first stops the rest. */
    void execute(List<RunSpec> runs, Listener listener) throws IOException, InterruptedException;
}
