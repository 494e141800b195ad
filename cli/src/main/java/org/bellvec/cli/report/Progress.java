package org.bellvec.cli.report;

import java.util.concurrent.CancellationException;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.bellvec.common.ProgressListener;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, once the work has gone on for a while, and only if that is a terminal. */
public final class Progress implements ProgressListener, AutoCloseable {
    private static final long QUIET_NANOS = 700_000_000;
    private static final int TICKS = 100;

    /** Java cannot tell whether standard error is a terminal, so the launcher says. */
    private final boolean shown = Boolean.getBoolean("bellvec.terminal");

    private final long started = System.nanoTime();
    private final @Nullable ProgressListener caller;
    private @Nullable ProgressBar bar;

    public Progress() {
        this(null);
    }

    /** A caller within the same process shows the progress itself. */
    public Progress(@Nullable ProgressListener caller) {
        this.caller = caller;
    }

    /** For work that has no partial result to give after Ctrl-C. */
    public ProgressListener orCancel() {
        return (task, fraction) -> {
            if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException();
            }
            onProgress(task, fraction);
        };
    }

    @Override
    public void onProgress(String task, double fraction) {
        if (caller != null) {
            caller.onProgress(task, fraction);
        }
        if (!shown || (bar == null && System.nanoTime() - started < QUIET_NANOS)) {
            return;
        }
        if (bar == null || !bar.getTaskName().equals(task)) {
            close();
            bar = new ProgressBarBuilder()
                    .setTaskName(task)
                    .setInitialMax(TICKS)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .hideEta()
                    .clearDisplayOnFinish()
                    .build();
        }
        bar.stepTo((long) (fraction * TICKS));
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
