package org.bellvec.runtime;

import java.util.concurrent.CancellationException;

/** Unwinds work that has no use in part, up to a caller that has a result so far. The thread's flag stays set. */
public final class Interrupted extends CancellationException {
    private static final long serialVersionUID = 1;

    public Interrupted() {
        super("Interrupted");
    }

    /** Throws if the calling thread is interrupted. */
    public static void check() {
        if (Thread.currentThread().isInterrupted()) {
            throw new Interrupted();
        }
    }
}
