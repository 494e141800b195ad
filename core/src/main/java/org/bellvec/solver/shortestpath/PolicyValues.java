package org.bellvec.solver.shortestpath;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.solver.bound.InductiveBound;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.operator.PreciseBackup;

/** A policy of a graph and its values in one precision. Its rewards are moved by the perturbations of an {@link InductiveBound}. */
final class PolicyValues {
    /** Evaluations of policies that were evaluated before to allow. */
    private static final int MOST_REPEATS = 24;

    private static final int FIRST_NOISE_BITS = 6;
    private static final int USUAL_POLICIES = 12;

    final Precision precision;
    final Real endRate;
    final InductiveBound bound;

    /** A state without a pair is held at the {@link #top} of the range. */
    final int[] policy;

    Real top;
    Reals values;

    private final PolicyEvaluation evaluation;
    private final PolicyImprovement improvement;
    private final PreciseBackup backup;
    private final Real zero;

    /** As a share of the values, where a solver's errors add up from state to state. */
    private final Real worstNoise;

    private final IntOpenHashSet seen = new IntOpenHashSet();
    private int repeats;

    /** Starts from the method's best policy. */
    PolicyValues(RisingPrecision method, Precision precision) {
        this.precision = precision;
        evaluation = method.evaluation;
        improvement = method.improvement;
        endRate = method.endRate(precision);
        zero = precision.of(0);
        worstNoise = precision.powerOfTwo(Math.getExponent(16.0 * (method.graph.states() + 2)) - precision.bits());
        backup = new PreciseBackup(method.graph, precision, endRate);
        bound = new InductiveBound(method.graph, backup, precision);
        policy = method.policy.clone();
        top = zero;
        values = precision.newVector(policy.length);
        evaluation.use(precision, endRate, worstNoise);
    }

    /** With the perturbations added, or taken off. Returns false if this precision cannot, or has gone round in circles. */
    boolean evaluate(boolean raised) {
        repeats += seen.add(Arrays.hashCode(policy)) ? 0 : 1;
        if (repeats > MOST_REPEATS || !solve(raised)) {
            return false;
        }
        expectNoise();
        return true;
    }

    /** The same as no step of a search. */
    boolean solve(boolean raised) {
        return evaluation.evaluate(policy, state -> bonus(state, raised), values);
    }

    /** Returns whether the policy changed. */
    boolean improve() {
        return improvement.improve(policy, values, bound);
    }

    private Real bonus(int state, boolean raised) {
        if (policy[state] == Graph.NONE) {
            return top;
        }
        Real perturbation = bound.perturbation(policy[state]);
        return raised ? perturbation : zero.minus(perturbation);
    }

    /** An elimination's errors seldom add up. Less is allowed for them, until tests fail or the policy keeps changing. */
    private void expectNoise() {
        if (evaluation.isEntrywiseAccurate()) {
            int doublings = 2 * Math.max(0, repeats - 2) + Math.max(0, seen.size() - USUAL_POLICIES) / 2;
            Real hoped = precision.powerOfTwo(FIRST_NOISE_BITS + Math.min(doublings, Integer.SIZE) - precision.bits());
            backup.expectNoise(hoped.exceeds(worstNoise) ? worstNoise : hoped, zero);
        } else {
            backup.expectNoise(worstNoise, values.largest());
        }
    }

    /**
     * Follows in each state the better of two policies, which is at least as good as either (Chang, Givan and Chong 2004). Returns false if the
     * rival is the same policy, or cannot be evaluated.
     */
    boolean switchWith(int[] rival) {
        Reals ofRival = precision.newVector(policy.length);
        if (Arrays.equals(policy, rival) || !evaluation.evaluate(rival, _ -> zero, ofRival)) {
            return false;
        }
        boolean known = evaluation.evaluate(policy, _ -> zero, values);
        for (int state = 0; state < policy.length; state++) {
            Real margin = ofRival.get(state).abs().times(worstNoise).plus(precision.underflow());
            if (!known || !values.get(state).exceeds(ofRival.get(state).plus(margin))) {
                policy[state] = rival[state];
            }
        }
        values = ofRival;
        return true;
    }
}
