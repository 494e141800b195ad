package org.bellvec.learning;

import java.util.Objects;
import org.bellvec.common.Kernels;
import org.bellvec.common.ProgressListener;
import org.bellvec.planning.SolveOptions;
import org.bellvec.runtime.Require;

/** How a learner runs and is measured. Immutable: each {@code with} method returns a changed copy. */
public final class RunOptions {
    /** How regret is measured in a model. Any other environment has returns, and no regret. */
    public enum Regret {
        /** The optimal value minus that of the policy as played, from each episode's first state. */
        EXACT,
        /** The sum of V* − Q* along each trajectory. It has the same expectation, and costs little. */
        GAPS,
        /** Not at all: the model is never solved. */
        NONE
    }

    /** Which policy a run of an exploring agent returns. */
    public enum FinalPolicy {
        /** The agent's policy at the end. */
        LAST,
        /** That of a uniformly drawn episode. Its expected loss is the regret divided by the number of episodes. */
        DRAWN
    }

    private final long seed;
    private final Regret regret;
    private final FinalPolicy finalPolicy;
    private final boolean simulatorCurve;
    private final int threads;
    private final long memoryLimit;
    private final Kernels kernels;
    private final ProgressListener progress;

    private RunOptions(
            long seed,
            Regret regret,
            FinalPolicy finalPolicy,
            boolean simulatorCurve,
            int threads,
            long memoryLimit,
            Kernels kernels,
            ProgressListener progress) {
        this.seed = seed;
        this.regret = Objects.requireNonNull(regret, "regret");
        this.finalPolicy = Objects.requireNonNull(finalPolicy, "finalPolicy");
        this.simulatorCurve = simulatorCurve;
        this.threads = threads;
        this.memoryLimit = memoryLimit;
        this.kernels = Objects.requireNonNull(kernels, "kernels");
        this.progress = Objects.requireNonNull(progress, "progress");
    }

    /** Seed 1, exact regret, the last policy, all cores and the automatic kernels. */
    public static RunOptions defaults() {
        return new RunOptions(
                1,
                Regret.EXACT,
                FinalPolicy.LAST,
                false,
                Runtime.getRuntime().availableProcessors(),
                Long.MAX_VALUE,
                Kernels.AUTO,
                ProgressListener.NONE);
    }

    /** The seed of all random streams: the world's, the agent's and the runner's. */
    public RunOptions withSeed(long seed) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Sets how regret is measured. What the agent does never depends on it. */
    public RunOptions withRegret(Regret regret) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Sets which policy is returned. */
    public RunOptions withFinalPolicy(FinalPolicy finalPolicy) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Makes a {@link SimulatorRun} evaluate its policy after 1, 2, 5, 10, 20, ... samples, and not only at the end. */
    public RunOptions withSimulatorCurve(boolean simulatorCurve) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** The most threads to use, the caller's included. No result depends on it. */
    public RunOptions withThreads(int threads) {
        Require.count("number of threads", threads);
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Limits the run's solves, as {@link SolveOptions#withMemoryLimit} does. */
    public RunOptions withMemoryLimit(long memoryLimit) {
        Require.count("memory limit", memoryLimit);
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Sets the kernels. No result depends on them. */
    public RunOptions withKernels(Kernels kernels) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, progress);
    }

    /** Reports how far the run has come. */
    public RunOptions withProgress(ProgressListener listener) {
        return new RunOptions(seed, regret, finalPolicy, simulatorCurve, threads, memoryLimit, kernels, listener);
    }

    /** See {@link #withSeed}. */
    public long seed() {
        return seed;
    }

    /** See {@link #withKernels}. */
    public Kernels kernels() {
        return kernels;
    }

    /** See {@link #withSimulatorCurve}. */
    public boolean simulatorCurve() {
        return simulatorCurve;
    }

    /** See {@link #withRegret}. */
    public Regret regret() {
        return regret;
    }

    /** See {@link #withFinalPolicy}. */
    public FinalPolicy finalPolicy() {
        return finalPolicy;
    }

    /** See {@link #withThreads}. */
    public int threads() {
        return threads;
    }

    /** See {@link #withMemoryLimit}. */
    public long memoryLimit() {
        return memoryLimit;
    }

    /** See {@link #withProgress}. */
    public ProgressListener progress() {
        return progress;
    }

    SolveOptions solving() {
        return SolveOptions.defaults()
                .withThreads(threads)
                .withMemoryLimit(memoryLimit)
                .withKernels(kernels);
    }
}
