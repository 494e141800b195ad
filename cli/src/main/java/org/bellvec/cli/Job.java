package org.bellvec.cli;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Work for the Python package. It has a thread of its own, so that Python can hear Ctrl-C meanwhile, unless it is sure to be brief. */
public final class Job {
    private final Callable<?> work;
    private final @Nullable Thread thread;
    private @Nullable Object outcome;
    private @Nullable Throwable failure;

    public Job(Callable<?> work, boolean isBrief) {
        this.work = work;
        thread = isBrief
                ? null
                : Thread.ofPlatform().daemon().name("bellvec-call").unstarted(this::run);
    }

    /** Brief work has ended when this returns, and it gives the {@link #outcome}. */
    public @Nullable Object start() {
        if (thread == null) {
            run();
            return outcome;
        }
        thread.start();
        return null;
    }

    private void run() {
        try {
            outcome = work.call();
        } catch (Exception | Error e) {
            failure = e;
        }
    }

    /** Waits this long at most. */
    public boolean hasEnded(long milliseconds) throws InterruptedException {
        return thread == null || thread.join(Duration.ofMillis(milliseconds));
    }

    /** Interrupts the work if it still runs, and waits for its end. */
    public void stop() throws InterruptedException {
        if (thread != null) {
            thread.interrupt();
            thread.join();
        }
    }

    /** Null after a failure. */
    public @Nullable Object outcome() {
        return outcome;
    }

    public @Nullable Throwable failure() {
        return failure;
    }
}
