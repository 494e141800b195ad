package org.bellvec.planning;

import java.util.Objects;
import org.bellvec.common.ProgressListener;
import org.bellvec.runtime.Require;

/** How a {@link Simulation} runs. Immutable: each {@code with} method returns a changed copy. */
public final class SimulationOptions {
    final int episodes;
    final long seed;
    /** 0 if none was given. */
    final int cut;
    /** Likewise. */
    final double duration;

    final int threads;
    final ProgressListener progress;

    private SimulationOptions(
            int episodes, long seed, int cut, double duration, int threads, ProgressListener progress) {
        this.episodes = episodes;
        this.seed = seed;
        this.cut = cut;
        this.duration = duration;
        this.threads = threads;
        this.progress = progress;
    }

    /** This many episodes, from seed 1, on all cores. Each takes 8 bytes, or 16 where events pay lump sums. */
    public static SimulationOptions of(int episodes) {
        Require.count("number of episodes", episodes);
        return new SimulationOptions(
                episodes, 1, 0, 0, Runtime.getRuntime().availableProcessors(), ProgressListener.NONE);
    }

    /** Sets the seed. An episode depends on it and on the episode's number, and not on how many others there are. */
    public SimulationOptions withSeed(long newSeed) {
        return new SimulationOptions(episodes, newSeed, cut, duration, threads, progress);
    }

    /** Cuts each episode after this many steps, if the criterion has no horizon. One without a discount needs it. */
    public SimulationOptions withCut(int steps) {
        Require.count("number of steps", steps);
        return new SimulationOptions(episodes, seed, steps, duration, threads, progress);
    }

    /** Cuts each episode of a model in continuous time after this much time. A criterion without a discount rate needs it. */
    public SimulationOptions withDuration(double time) {
        return new SimulationOptions(episodes, seed, cut, Require.positive("duration", time), threads, progress);
    }

    /** The most threads to use, the caller's included. No result depends on it. */
    public SimulationOptions withThreads(int most) {
        Require.count("number of threads", most);
        return new SimulationOptions(episodes, seed, cut, duration, most, progress);
    }

    /** Reports how far the simulation has come. */
    public SimulationOptions withProgress(ProgressListener listener) {
        return new SimulationOptions(
                episodes, seed, cut, duration, threads, Objects.requireNonNull(listener, "listener"));
    }
}
