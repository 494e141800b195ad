package org.bellvec.cli.held;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.bellvec.model.Model;

/** Closes small models on another thread. Freeing shared memory waits for every thread of the JVM, which takes as long as a small solve. */
final class Closer {
    private static final long MOST_TRANSITIONS = 20_000;
    private static final int MOST_WAITING = 32;

    private static final Executor LATER = new ThreadPoolExecutor(
            0,
            1,
            1,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(MOST_WAITING),
            Thread.ofPlatform().daemon().name("bellvec-close").factory(),
            new ThreadPoolExecutor.CallerRunsPolicy());

    private Closer() {}

    static void close(Model model) {
        if (model.summary().transitions() <= MOST_TRANSITIONS) {
            LATER.execute(model::close);
        } else {
            model.close();
        }
    }
}
