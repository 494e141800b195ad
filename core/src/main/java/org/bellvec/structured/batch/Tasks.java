package org.bellvec.structured.batch;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Team;
import org.bellvec.structured.definition.UnexpectedRead;
import org.jspecify.annotations.Nullable;

/** Runs the passes that make a model on all threads. Whatever their number, the failure that is thrown is the first in order. */
public final class Tasks implements AutoCloseable {
    /** Calls of formulas in one task. */
    private static final double WORK_PER_TASK = 1 << 17;

    private static final int MOST_TASKS = 1 << 10;

    /** Does the items from {@code from} to before {@code to}, with its thread's own scratch object. */
    @FunctionalInterface
    public interface Range<S, R> {
        R run(S scratch, int from, int to);
    }

    private final ModelOptions options;
    private final Team team;
    private volatile int firstFailed;
    private @Nullable Throwable failure;

    public Tasks(ModelOptions options) {
        this.options = options;
        team = new Team(options.threads());
    }

    public int threads() {
        return team.workers();
    }

    /** Returns the results of the ranges in order. They are cut by the work alone. */
    public <S, R> List<R> map(String title, int items, double workPerItem, Supplier<S> newScratch, Range<S, R> work) {
        int size = Math.max(Math.ceilDiv(items, MOST_TASKS), (int) Math.ceil(WORK_PER_TASK / workPerItem));
        int count = Math.ceilDiv(items, size);
        AtomicReferenceArray<@Nullable S> scratches = new AtomicReferenceArray<>(team.workers());
        List<R> results = new ArrayList<>(Collections.nCopies(count, null));
        AtomicInteger taken = new AtomicInteger();
        firstFailed = count;
        failure = null;
        team.run(count, (_, worker) -> {
            // In ascending order, so that little is done past a failure.
            int task = taken.getAndIncrement();
            try {
                if (task < firstFailed) {
                    if (task > 0) {
                        Interrupted.check();
                    }
                    if (worker == 0) {
                        options.progress().onProgress(title, (double) task / count);
                    }
                    S scratch = Objects.requireNonNullElseGet(scratches.get(worker), newScratch);
                    scratches.set(worker, scratch);
                    results.set(task, work.run(scratch, task * size, (int) Math.min(items, (task + 1L) * size)));
                }
            } catch (RuntimeException | UnexpectedRead e) {
                fail(task, e);
            }
        });
        if (failure != null) {
            throw Team.unchecked(failure);
        }
        return results;
    }

    private synchronized void fail(int task, Throwable thrown) {
        if (task < firstFailed) {
            firstFailed = task;
            failure = thrown;
        }
    }

    @Override
    public void close() {
        team.close();
    }
}
