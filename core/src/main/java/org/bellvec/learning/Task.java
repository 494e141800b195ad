package org.bellvec.learning;

import org.bellvec.model.Environment;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Steps;

/** What an agent is asked to do, and what it is given. Immutable: each {@code with} method returns a changed copy. */
public final class Task {
    private final Environment environment;
    private final int horizon;
    private final long episodes;
    private final boolean minimizes;
    private final RunOptions options;

    private Task(Environment environment, int horizon, long episodes, boolean minimizes, RunOptions options) {
        this.environment = environment;
        this.horizon = horizon;
        this.episodes = episodes;
        this.minimizes = minimizes;
        this.options = options;
    }

    /** To earn the most over this many episodes of at most {@code horizon} steps. Agents plan for that budget. */
    public static Task of(Environment environment, int horizon, long episodes) {
        Require.count("horizon", horizon);
        Require.count("number of episodes", episodes);
        Require.count("number of states", environment.states());
        Steps.requireFits(environment, horizon, true);
        return new Task(environment, horizon, episodes, false, RunOptions.defaults());
    }

    /** The same task with rewards read as costs. */
    public Task minimized() {
        return new Task(environment, horizon, episodes, true, options);
    }

    /** Sets the seed, the kernels and how the run is measured. */
    public Task withOptions(RunOptions options) {
        return new Task(environment, horizon, episodes, minimizes, options);
    }

    /** The world to act in. */
    public Environment environment() {
        return environment;
    }

    /** The most steps in an episode. */
    public int horizon() {
        return horizon;
    }

    /** The planned number of episodes. */
    public long episodes() {
        return episodes;
    }

    /** Whether lower is better. */
    public boolean minimizes() {
        return minimizes;
    }

    /** See {@link #withOptions}. */
    public RunOptions options() {
        return options;
    }

    /** What policies are judged by. */
    public Criterion criterion() {
        Criterion criterion = Criterion.finiteHorizon(horizon);
        return minimizes ? criterion.minimized() : criterion;
    }
}
