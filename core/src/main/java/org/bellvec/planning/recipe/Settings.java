package org.bellvec.planning.recipe;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Set;
import java.util.function.Consumer;
import org.bellvec.common.Kernels;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.Policy;
import org.bellvec.planning.Method;
import org.bellvec.planning.SolveOptions;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/** What {@link SolveOptions} say, as the recipes read it and pass it on to solves within a solve. Immutable. */
public final class Settings {
    private static final double DEFAULT_RELATIVE_TOLERANCE = 1e-9;

    private final Draft given;

    private Settings(Draft given) {
        this.given = given;
    }

    public static Settings defaults() {
        return new Settings(new Draft());
    }

    /** For an ordinary solve on the way, which shares only the resources. */
    Settings aside(Method method, double tolerance) {
        return defaults()
                .with(copy -> {
                    copy.method = method;
                    copy.resources = resources();
                    copy.absoluteTolerance = tolerance;
                })
                .witnessedFor(this);
    }

    public Settings startingFrom(double[] values) {
        double[] checked = Requirements.finiteCopy(values, "initial value");
        return with(copy -> copy.initialValues = checked);
    }

    Settings limitedTo(long iterations) {
        return with(copy -> copy.maxIterations = iterations);
    }

    /** For a solve within another, whose witness becomes a part of that one's. */
    public Settings witnessedFor(Settings outer) {
        return with(copy -> copy.checking = outer.needsWitness() ? Checking.LEFT_TO_CALLER : Checking.NONE);
    }

    public Checking checking() {
        return given.checking;
    }

    public boolean needsWitness() {
        return given.checking != Checking.NONE;
    }

    /** For the second stage of a solve, which starts from these values whatever the first has started from. */
    Settings continuing(double[] values) {
        return with(copy -> {
            copy.initialValues = values;
            copy.initialPolicy = null;
            copy.checkpoints = copy.checkpoints == null ? null : copy.checkpoints.savingOnly();
        });
    }

    /** For one of many solves inside a call that keeps the count of iterations and reports the progress. */
    public Settings forPart(double absoluteTolerance, double relativeTolerance, double @Nullable [] values) {
        return with(copy -> {
                    copy.absoluteTolerance = absoluteTolerance;
                    copy.relativeTolerance = relativeTolerance;
                    copy.initialValues = values;
                    copy.initialPolicy = null;
                    copy.maxIterations = 0;
                    copy.progress = ProgressListener.NONE;
                })
                .witnessedFor(this);
    }

    /** For a solve whose values count this many of the user's units each, and which may use this share of the tolerance. */
    Settings inUnitsOf(double unit, double share) {
        boolean byDefault = given.absoluteTolerance == 0 && given.relativeTolerance == 0;
        double[] initial = given.initialValues;
        return with(copy -> {
            copy.absoluteTolerance = Math.max(Double.MIN_VALUE, share * tolerance(0) / unit);
            copy.relativeTolerance = share * (byDefault ? DEFAULT_RELATIVE_TOLERANCE : given.relativeTolerance);
            copy.initialValues = initial == null
                    ? null
                    : Arrays.stream(initial).map(value -> value / unit).toArray();
        });
    }

    public Checkpointer.@Nullable Schedule checkpoints() {
        return given.checkpoints;
    }

    public Settings with(Consumer<Draft> change) {
        Draft copy = given.copy();
        change.accept(copy);
        return new Settings(copy);
    }

    public Method method() {
        return given.method;
    }

    /** The error allowed when the largest absolute value is known to be at least {@code magnitude}. */
    public double tolerance(double magnitude) {
        if (given.absoluteTolerance == 0 && given.relativeTolerance == 0) {
            return Math.max(1e-6, DEFAULT_RELATIVE_TOLERANCE * magnitude);
        }
        return Math.max(given.absoluteTolerance, given.relativeTolerance * magnitude);
    }

    public long maxIterations(long fallback) {
        return given.maxIterations == 0 ? fallback : given.maxIterations;
    }

    /** For one call on this thread. The solves within it share its resources, and so its count of work. */
    public Settings started() {
        return given.resources != null
                ? this
                : with(copy -> copy.resources =
                        new Resources(given.threads, given.kernels, given.memoryLimit, given.switchedOff));
    }

    /** Of a call that has {@link #started}. */
    public Resources resources() {
        return requireNonNull(given.resources);
    }

    double @Nullable [] initialValues() {
        return given.initialValues;
    }

    @Nullable
    Policy initialPolicy() {
        return given.initialPolicy;
    }

    boolean firstStepOnly() {
        return given.firstStepOnly;
    }

    public ProgressListener progress() {
        return given.progress;
    }

    /** Changed only before the settings that hold it are constructed. A 0 means "not given". */
    public static final class Draft implements Cloneable {
        public Method method = Method.AUTO;
        public double absoluteTolerance;
        public double relativeTolerance;
        public long maxIterations;
        public int threads = Runtime.getRuntime().availableProcessors();
        public long memoryLimit = Long.MAX_VALUE;
        public Kernels kernels = Kernels.AUTO;
        public Set<String> switchedOff = Set.of();
        public double @Nullable [] initialValues;

        public @Nullable Policy initialPolicy;

        public Checkpointer.@Nullable Schedule checkpoints;
        public boolean firstStepOnly;
        public Checking checking = Checking.DEFAULT;
        public ProgressListener progress = ProgressListener.NONE;

        private @Nullable Resources resources;

        private Draft copy() {
            try {
                return (Draft) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }
}
