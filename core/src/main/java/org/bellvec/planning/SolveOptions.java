package org.bellvec.planning;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import org.bellvec.common.Kernels;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Checking;
import org.bellvec.planning.recipe.Checkpointer;
import org.bellvec.planning.recipe.Requirements;
import org.bellvec.planning.recipe.Settings;

/** How a planner runs. Immutable: each {@code with} method returns a changed copy. */
public final class SolveOptions {

    final Settings settings;

    SolveOptions(Settings settings) {
        this.settings = settings;
    }

    /** The automatic method and kernels, all cores, and a tolerance of 1e-6 or 1e-9·max|V|, whichever is larger. */
    public static SolveOptions defaults() {
        return new SolveOptions(Settings.defaults());
    }

    /** Sets the method. */
    public SolveOptions withMethod(Method method) {
        return with(copy -> copy.method = Objects.requireNonNull(method, "method"));
    }

    /** The largest absolute error allowed in any state's value. Given both tolerances, the larger counts. */
    public SolveOptions withTolerance(double tolerance) {
        requireTolerance(tolerance);
        return with(copy -> copy.absoluteTolerance = tolerance);
    }

    /** The largest error allowed in any state's value, as a share of max|V|. */
    public SolveOptions withRelativeTolerance(double tolerance) {
        requireTolerance(tolerance);
        return with(copy -> copy.relativeTolerance = tolerance);
    }

    private static void requireTolerance(double tolerance) {
        if (!(tolerance > 0 && tolerance < Double.POSITIVE_INFINITY)) {
            throw new IllegalArgumentException("A tolerance must be above 0 and finite, not " + tolerance);
        }
    }

    /** Stops after this many iterations. By default an infinite criterion gets a million, and a horizon all it needs. */
    public SolveOptions withMaxIterations(long iterations) {
        if (iterations < 1) {
            throw new IllegalArgumentException("The iteration limit must be at least 1, not " + iterations);
        }
        return with(copy -> copy.maxIterations = iterations);
    }

    /** The most threads to use, the caller's included. Small models use fewer. No result depends on it. */
    public SolveOptions withThreads(int threads) {
        if (threads < 1) {
            throw new IllegalArgumentException("The number of threads must be at least 1, not " + threads);
        }
        return with(copy -> copy.threads = threads);
    }

    /**
     * The most bytes for each copy of the model that a solve makes, for eliminating states, and for values in more digits than a
     * double's. Past it a solve uses slower methods or stays unproven, and a copy that it cannot do without is refused. Elimination
     * never takes more than half the Java heap.
     */
    public SolveOptions withMemoryLimit(long bytes) {
        if (bytes < 1) {
            throw new IllegalArgumentException("The memory limit must be at least 1 byte, not " + bytes);
        }
        return with(copy -> copy.memoryLimit = bytes);
    }

    /** Sets the kernels. No result depends on them. */
    public SolveOptions withKernels(Kernels kernels) {
        return with(copy -> copy.kernels = Objects.requireNonNull(kernels, "kernels"));
    }

    /**
     * Starts an infinite criterion from these values, such as a similar model's. Under the average criterion they are biases. A
     * horizon, robust reachability and budgets have no use for them.
     */
    public SolveOptions withInitialValues(double[] values) {
        double[] checked = Requirements.finiteCopy(values, "initial value");
        return with(copy -> copy.initialValues = checked);
    }

    /**
     * Starts from this policy, or from its values. Backward induction, robust reachability and budgets have no use for it. In an
     * evaluation, the policy that is evaluated takes its place. Under a temperature, an earlier solution's policy passes on how its
     * equations were solved, and its values are {@linkplain #withInitialValues given apart}.
     */
    public SolveOptions withInitialPolicy(Policy policy) {
        return with(copy -> copy.initialPolicy = Objects.requireNonNull(policy, "policy"));
    }

    /** Keeps only the first step of a finite horizon, in O(S) memory. Policy iteration still needs all while it runs. */
    public SolveOptions withFirstStepOnly(boolean firstStepOnly) {
        return with(copy -> copy.firstStepOnly = firstStepOnly);
    }

    /**
     * Resumes from the store's checkpoint, if it has one, and saves one at this interval and when the solve stops early. A
     * resumed answer agrees with an unbroken one within their bounds. It needs a discount, a discount rate, or a horizon with
     * {@link #withFirstStepOnly}. A store's failure is thrown as {@link UncheckedIOException}.
     */
    public SolveOptions withCheckpoints(CheckpointStore store, Duration interval) {
        if (interval.isNegative()) {
            throw new IllegalArgumentException("The time between checkpoints cannot be negative");
        }
        return with(copy ->
                copy.checkpoints = new Checkpointer.Schedule(Objects.requireNonNull(store, "store"), interval, true));
    }

    /**
     * Has a separate checker confirm the answer from the model's rows, for {@link Solution#verified}. It lists every transition a
     * few times, and for a horizon twice in each step, on one thread.
     */
    public SolveOptions withVerification(boolean wanted) {
        return with(copy -> copy.checking = wanted ? Checking.REPORTED : Checking.NONE);
    }

    /** Reports how far the solve has come. */
    public SolveOptions withProgress(ProgressListener listener) {
        return with(copy -> copy.progress = Objects.requireNonNull(listener, "listener"));
    }

    private SolveOptions with(Consumer<Settings.Draft> change) {
        return new SolveOptions(settings.with(change));
    }
}
