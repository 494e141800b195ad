package org.bellvec.solver.shortestpath;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.solver.bound.InductiveBound;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.PreciseBackup;
import org.jspecify.annotations.Nullable;

/**
 * Policy iteration at one precision. It finds the best policy that it can tell from the others. It then evaluates that policy with its
 * rewards lowered, and goes on improving it with them raised, until {@link InductiveBound} accepts both.
 *
 * <p>In a model that restarts, ever rarer routes can each gain a little more, for hundreds of steps. Once the gains are within the
 * slack, the search ends. The upper bound then holds the start at its value plus the slack, and one pass settles the rest.
 */
final class ProofAttempt {
    /** Evaluations of policies that were evaluated before to allow. */
    private static final int MOST_REPEATS = 24;

    private static final int FIRST_NOISE_BITS = 6;
    private static final int USUAL_POLICIES = 12;

    private enum Phase {
        START,
        OPTIMUM,
        LOWER_BOUND,
        UPPER_BOUND
    }

    private final PrecisePolicyIteration method;
    private final Precision precision;
    private final Real endRate;
    private final Real zero;
    /** As a share of the values, where a solver's errors add up from state to state. */
    private final Real worstNoise;

    private final PreciseBackup backup;
    private final InductiveBound bound;
    private final int hub;
    /** A state without a pair is held at the {@link #top} of the range. */
    private final int[] policy;

    private final IntOpenHashSet seen = new IntOpenHashSet();
    private Real top;
    private Reals values;
    private @Nullable Reals optimum;
    private @Nullable Reals lower;
    private Phase phase;
    private boolean creeps;
    private int repeats;
    private Proof proof = Proof.NOTHING_YET;

    ProofAttempt(PrecisePolicyIteration method, Precision precision) {
        this.method = method;
        this.precision = precision;
        endRate = method.endRate(precision);
        zero = precision.of(0);
        worstNoise = precision.powerOfTwo(Math.getExponent(16.0 * (method.graph.states() + 2)) - precision.bits());
        backup = new PreciseBackup(method.graph, precision, endRate);
        bound = new InductiveBound(method.graph, backup, precision);
        hub = method.improvement.hub();
        policy = method.policy.clone();
        top = zero;
        values = precision.newVector(policy.length);
        phase = method.rival == null ? Phase.OPTIMUM : Phase.START;
        method.evaluation.use(precision, endRate, worstNoise);
    }

    /** What it has proven. */
    Proof proof() {
        return proof;
    }

    /** Evaluates a policy. Returns false when this precision has given what it can. */
    boolean advance() {
        if (phase == Phase.START) {
            phase = Phase.OPTIMUM;
            switchPolicies(requireNonNull(method.rival));
            return true;
        }
        repeats += seen.add(Arrays.hashCode(policy)) ? 0 : 1;
        if (repeats > MOST_REPEATS || !method.evaluation.evaluate(policy, this::bonus, values)) {
            return false;
        }
        expectNoise();
        if (phase == Phase.OPTIMUM) {
            seekOptimum();
            return true;
        }
        Reals found = requireNonNull(optimum);
        if (method.canEscalate() && method.isUseless(values.distance(found), found)) {
            return false;
        }
        return phase == Phase.LOWER_BOUND ? seekLowerBound(found) : seekUpperBound(found);
    }

    /** An elimination's errors seldom add up. Less is allowed for them, until tests fail or the policy keeps changing. */
    private void expectNoise() {
        if (method.evaluation.isEntrywiseAccurate()) {
            int doublings = 2 * Math.max(0, repeats - 2) + Math.max(0, seen.size() - USUAL_POLICIES) / 2;
            Real hoped = precision.powerOfTwo(FIRST_NOISE_BITS + Math.min(doublings, Integer.SIZE) - precision.bits());
            backup.expectNoise(hoped.exceeds(worstNoise) ? worstNoise : hoped, zero);
        } else {
            backup.expectNoise(worstNoise, values.largest());
        }
    }

    private Real bonus(int state) {
        if (policy[state] == Graph.NONE) {
            return top;
        }
        Real perturbation = bound.perturbation(policy[state]);
        return phase == Phase.LOWER_BOUND ? zero.minus(perturbation) : perturbation;
    }

    /** Follows in each state the better of two policies, which is at least as good as either (Chang, Givan and Chong 2004). */
    private void switchPolicies(int[] rival) {
        Reals ofRival = precision.newVector(policy.length);
        if (Arrays.equals(policy, rival) || !method.evaluation.evaluate(rival, _ -> zero, ofRival)) {
            return;
        }
        method.rival = null;
        method.policy = rival;
        boolean known = method.evaluation.evaluate(policy, _ -> zero, values);
        for (int state = 0; state < policy.length; state++) {
            Real margin = ofRival.get(state).abs().times(worstNoise).plus(precision.underflow());
            if (!known || !values.get(state).exceeds(ofRival.get(state).plus(margin))) {
                policy[state] = rival[state];
            }
        }
        values = ofRival;
    }

    private void seekOptimum() {
        creeps = hub != Graph.NONE && optimum != null && slack().exceeds(values.distance(optimum));
        method.policy = policy.clone();
        method.rival = null;
        optimum = values.copy();
        method.estimated(optimum);
        if (creeps || !method.improvement.improve(policy, values, bound)) {
            bound.perturbFor(optimum);
            phase = Phase.LOWER_BOUND;
        }
    }

    private Real slack() {
        return precision.of(method.slack(values.get(hub).doubleValue()));
    }

    private boolean seekLowerBound(Reals found) {
        if (!bound.provesLower(values, policy)) {
            return true;
        }
        lower = values.copy();
        if (creeps) {
            return boundFromHub(found);
        }
        phase = Phase.UPPER_BOUND;
        for (int state = 0; state < policy.length; state++) {
            double ceiling = method.ceiling(found.get(state).doubleValue());
            if (!Double.isNaN(ceiling)) {
                policy[state] = Graph.NONE;
                top = precision.of(ceiling);
            }
        }
        return true;
    }

    private boolean seekUpperBound(Reals found) {
        for (int state = 0; state < policy.length; state++) {
            if (policy[state] == Graph.NONE) {
                values.set(state, top);
            }
        }
        if (!bound.provesUpper(values, policy)) {
            method.improvement.improve(policy, values, bound);
            return true;
        }
        proof = method.conclude(requireNonNull(lower), found, values, endRate);
        return false;
    }

    private boolean boundFromHub(Reals found) {
        Real slack = slack();
        Real supposed = found.get(hub).plus(slack);
        values.set(hub, supposed);
        for (int state : method.improvement.order()) {
            values.set(state, supposed);
            policy[state] = bound.settle(state, values);
        }
        values.set(hub, supposed);
        if (bound.provesUpper(values, policy)) {
            proof = method.conclude(requireNonNull(lower), found, values, endRate);
            return false;
        }
        // The hub seems to earn more than was supposed. It does, or that is the noise of a long episode.
        phase = Phase.OPTIMUM;
        optimum = null;
        bound.clear();
        return method.evaluation.evaluate(policy, this::bonus, values)
                && values.get(hub).exceeds(supposed.minus(slack.times(0.5)));
    }
}
