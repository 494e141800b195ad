package org.bellvec.planning.recipe;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.DoubleBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import org.bellvec.planning.Checkpoint;
import org.bellvec.planning.CheckpointStore;
import org.bellvec.planning.Method;
import org.bellvec.runtime.RandomStream;
import org.bellvec.solver.driver.Checkpoints;
import org.jspecify.annotations.Nullable;

/** Saves a solve's values when they are due, and finds those that an earlier run of it saved. */
public final class Checkpointer implements Checkpoints {
    /** The store, and the least time between two saves. */
    public record Schedule(CheckpointStore store, Duration interval, boolean resumes) {
        Schedule savingOnly() {
            return new Schedule(store, interval, false);
        }
    }

    private final Problem problem;
    private final @Nullable Schedule schedule;
    private final String name;
    private long lastSave = System.nanoTime();

    Checkpointer(Problem problem) {
        this.problem = problem;
        schedule = problem.options.checkpoints();
        name = schedule == null ? "" : nameOf(problem);
    }

    /** Refuses checkpoints for a call that cannot resume from values alone. */
    static void requirePossible(Query criterion, Settings options, boolean evaluating) {
        if (options.checkpoints() == null) {
            return;
        }
        if (evaluating) {
            throw new IllegalArgumentException("Checkpoints are for solving, not for evaluating a policy");
        }
        Support.CHECKPOINTS.require(criterion);
        if (criterion.horizon().isPresent()
                && (!options.firstStepOnly() || options.method() == Method.POLICY_ITERATION)) {
            throw new IllegalArgumentException(
                    "A checkpoint holds one step of a horizon, so it needs backward induction"
                            + " that keeps the first step only");
        }
    }

    private static String nameOf(Problem problem) {
        long hash = 0;
        for (int step = 0; step < (problem.model.steps().isPresent() ? problem.horizon() : 1); step++) {
            hash = RandomStream.key(hash, problem.bellman.operator(step).fingerprint());
        }
        for (int state = 0; problem.criterion.terminalValues() != null && state < problem.states(); state++) {
            hash = RandomStream.key(hash, Double.doubleToLongBits(problem.criterion.terminalValue(state)));
        }
        Query criterion = problem.criterion;
        // Stored checkpoints hold this text, so it is not left to the text of a query.
        return "states=" + problem.states() + " horizon=" + criterion.horizon().orElse(0) + " discount="
                + criterion.discount() + " minimize=" + criterion.minimizes() + " rows="
                + HexFormat.of().toHexDigits(hash);
    }

    /** Overwrites the values with the saved ones, if there are any. */
    Optional<Checkpoint> resume(double[] values) {
        if (schedule == null || !schedule.resumes()) {
            return Optional.empty();
        }
        Optional<Checkpoint> saved = uninterrupted(schedule.store()::load);
        saved.ifPresent(checkpoint -> {
            if (!checkpoint.problem().equals(name) || checkpoint.values().remaining() != problem.states()) {
                throw new IllegalArgumentException("The checkpoint is of another problem (" + checkpoint.problem()
                        + ") than this one (" + name + "). Delete it, or keep this solve's elsewhere");
            }
            checkpoint.values().duplicate().get(values, 0, problem.states());
        });
        return saved;
    }

    @Override
    public void offer(double[] values, int step, double error) {
        if (schedule != null && Duration.ofNanos(System.nanoTime() - lastSave).compareTo(schedule.interval()) >= 0) {
            save(values, step, error);
        }
    }

    void save(double[] values, int step, double error) {
        if (schedule != null) {
            CheckpointStore store = schedule.store();
            uninterrupted(() -> {
                store.save(new Checkpoint(
                        name,
                        step,
                        error,
                        DoubleBuffer.wrap(values, 0, problem.states()).asReadOnlyBuffer()));
                return store;
            });
            lastSave = System.nanoTime();
        }
    }

    @FunctionalInterface
    private interface Access<T> {
        T run() throws IOException;
    }

    /** File channels close when their thread is interrupted, which is just when a checkpoint matters most. */
    private static <T> T uninterrupted(Access<T> access) {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    return access.run();
                } catch (ClosedByInterruptException again) {
                    interrupted = true;
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
