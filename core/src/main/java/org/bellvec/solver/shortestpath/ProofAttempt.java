package org.bellvec.solver.shortestpath;

import static java.util.Objects.requireNonNull;

import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.solver.bound.InductiveBound;
import org.bellvec.solver.driver.Proof;
import org.jspecify.annotations.Nullable;

/**
 * A proof in one precision. Once {@link ProperPolicyIteration} is stable, it evaluates that policy with its rewards lowered, and goes on
 * improving it with them raised, until {@link InductiveBound} accepts both.
 *
 * <p>Where the search stopped with small gains left, the upper bound holds the hub at its value plus the slack, and one pass settles the rest.
 */
final class ProofAttempt {
    /** A rival costs two evaluations, so one is tried after so many steps, and then whenever their number has doubled. */
    private static final int FIRST_RIVAL = 4;

    private final RisingPrecision method;
    private final PolicyValues current;
    private final InductiveBound bound;
    private final int[] policy;

    private int @Nullable [] rival;
    private ProperPolicyIteration search;
    private int steps;
    private @Nullable Reals lower;
    private Proof proof = Proof.NOTHING_YET;

    ProofAttempt(RisingPrecision method, Precision precision) {
        this.method = method;
        current = new PolicyValues(method, precision);
        bound = current.bound;
        policy = current.policy;
        rival = method.rival;
        search = new ProperPolicyIteration(method, current);
    }

    /** What it has proven. */
    Proof proof() {
        return proof;
    }

    /** Evaluates a policy. Returns false when this precision has given what it can. */
    boolean advance() {
        if (rival != null) {
            if (current.switchWith(rival)) {
                method.policy = rival;
                method.rival = null;
            }
            rival = null;
            return true;
        }
        if (!search.isStable()) {
            boolean evaluated = search.step();
            if (search.isStable()) {
                bound.perturbFor(search.values());
            } else if (evaluated && ++steps >= FIRST_RIVAL && Integer.bitCount(steps) == 1) {
                rival = method.rivalOf(policy, search.values());
            }
            return evaluated;
        }
        Reals found = search.values();
        if (!current.evaluate(lower != null)
                || (method.canEscalate() && method.isUseless(current.values.distance(found), found))) {
            return false;
        }
        return lower == null ? seekLowerBound(found) : seekUpperBound(found);
    }

    private boolean seekLowerBound(Reals found) {
        if (!bound.provesLower(current.values, policy)) {
            return true;
        }
        lower = current.values.copy();
        if (search.creeps()) {
            return boundFromHub(found);
        }
        for (int state = 0; state < policy.length; state++) {
            double ceiling = method.ceiling(found.get(state).doubleValue());
            if (!Double.isNaN(ceiling)) {
                policy[state] = Graph.NONE;
                current.top = current.precision.of(ceiling);
            }
        }
        return true;
    }

    private boolean seekUpperBound(Reals found) {
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] == Graph.NONE) {
                current.values.set(state, current.top);
            }
        }
        if (concludes(found)) {
            return false;
        }
        current.improve();
        return true;
    }

    private boolean boundFromHub(Reals found) {
        int hub = method.improvement.hub();
        Reals values = current.values;
        Real slack = search.slack();
        Real supposed = found.get(hub).plus(slack);
        values.set(hub, supposed);
        for (int state : method.improvement.order()) {
            values.set(state, supposed);
            policy[state] = bound.settle(state, values);
        }
        values.set(hub, supposed);
        if (concludes(found)) {
            return false;
        }
        // The hub seems to earn more than was supposed. It does, or that is the noise of a long episode.
        search = new ProperPolicyIteration(method, current);
        lower = null;
        bound.clear();
        return current.solve(true) && values.get(hub).exceeds(supposed.minus(slack.times(0.5)));
    }

    /** Whether the current values are an upper bound, which completes the proof. */
    private boolean concludes(Reals found) {
        boolean holds = bound.provesUpper(current.values, policy);
        if (holds) {
            proof = method.conclude(requireNonNull(lower), found, current.values, current.endRate);
        }
        return holds;
    }
}
