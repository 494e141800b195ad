package org.bellvec.solver.shortestpath;

import static java.util.Objects.requireNonNull;

import org.bellvec.graph.Graph;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.jspecify.annotations.Nullable;

/**
 * Policy iteration for a stochastic shortest path (Howard 1960; Bertsekas and Tsitsiklis 1991): evaluate the policy, improve it, and stop when
 * it is stable. It starts from a policy that surely ends, and so do all that follow. A cheap loop beside a costly exit then takes one step,
 * where sweeps climb by one loop's cost at a time.
 *
 * <p>In a model that restarts, ever rarer routes can each gain a little more, for hundreds of steps. So a policy whose gains are within the
 * slack counts as stable too.
 */
final class ProperPolicyIteration {
    private final RisingPrecision method;
    private final PolicyValues current;
    private @Nullable Reals evaluated;
    private boolean creeps;
    private boolean stable;

    ProperPolicyIteration(RisingPrecision method, PolicyValues current) {
        this.method = method;
        this.current = current;
    }

    /** Returns false if the policy cannot be evaluated. */
    boolean step() {
        if (!current.evaluate(true)) {
            return false;
        }
        keepAsBest();
        stable = creeps || !current.improve();
        return true;
    }

    private void keepAsBest() {
        creeps = method.improvement.hub() != Graph.NONE
                && evaluated != null
                && slack().exceeds(current.values.distance(evaluated));
        evaluated = current.values.copy();
        method.policy = current.policy.clone();
        method.rival = null;
        method.estimated(evaluated);
    }

    boolean isStable() {
        return stable;
    }

    /** Whether it stopped with gains left that are within the {@link #slack}. */
    boolean creeps() {
        return creeps;
    }

    /** What the value of the {@link PolicyImprovement#hub} need not be improved by. */
    Real slack() {
        return current.precision.of(
                method.slack(current.values.get(method.improvement.hub()).doubleValue()));
    }

    /** Of the latest policy that it evaluated. */
    Reals values() {
        return requireNonNull(evaluated);
    }
}
