package org.bellvec.solver.shortestpath;

import java.util.function.Supplier;
import org.bellvec.graph.Graph;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Interrupted;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Resources;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link ProperPolicyIteration} on a graph in as many digits as its proof needs. Noise is added in each step of an episode, so episodes
 * of 10ⁿ steps need about n more digits. Each precision gets one {@link ProofAttempt}, which starts from the best policy so far.
 */
public abstract class RisingPrecision implements Iteration {
    final Graph graph;
    final PolicyEvaluation evaluation;
    final PolicyImprovement improvement;
    /** The best whose true values are known, or the first. It ends. */
    public int[] policy;
    /** A second first policy, until it has been compared with the other. */
    int @Nullable [] rival;

    /** The {@link DirectRoute}, unless the graph is small or has no choice. */
    protected final int @Nullable [] route;

    private final PrecisionSchedule schedule;
    private Precision precision;
    private @Nullable ProofAttempt attempt;
    private Proof proven = Proof.NOTHING_YET;

    /** The first policy ends. Unless it is the direct route, it is compared with that. */
    public RisingPrecision(Graph graph, int[] policy, Supplier<DirectRoute> route, Resources resources) {
        this.graph = graph;
        this.policy = policy;
        this.route = graph.pairs() > graph.states() && !Strategy.isSmall(graph)
                ? route.get().policy()
                : null;
        rival = this.route;
        precision = Strategy.firstPrecision(graph);
        evaluation = new PolicyEvaluation(graph, resources);
        improvement = new PolicyImprovement(graph);
        schedule = new PrecisionSchedule(graph, resources);
    }

    /** The rate at which every state ends the episode, beside its own edges. */
    public abstract Real endRate(Precision digits);

    /** Turns the {@link #policy}'s values and their bounds into an answer. Its proof is the last if only rounding is left in it. */
    public abstract Proof conclude(Reals lower, Reals values, Reals upper, Real endRate);

    /** Hears the {@link #policy}'s values. */
    void estimated(Reals values) {}

    /** A policy that may be far better than this one, which has these values, where improvement has not yet reached. It ends. */
    protected int @Nullable [] rivalOf(int[] improved, Reals values) {
        return null;
    }

    /** Whether bounds this far from the values are not worth proving, if more digits can be had. */
    boolean isUseless(Real distance, Reals values) {
        return false;
    }

    /** What a state with this value need not be improved by. */
    double slack(double value) {
        return 0;
    }

    /** An upper bound of all values that is close enough for a state with this one; NaN if there is none. */
    double ceiling(double value) {
        return Double.NaN;
    }

    @Override
    public final String name() {
        return "policy iteration";
    }

    @Override
    public final Proof step() {
        try {
            return advance();
        } catch (Interrupted _) {
            return proven;
        }
    }

    private Proof advance() {
        attempt = attempt == null ? new ProofAttempt(this, precision) : attempt;
        boolean goesOn = schedule.spend(precision, attempt::advance);
        if (goesOn && !schedule.isSpent()) {
            return proven;
        }
        Proof found = attempt.proof();
        // The uncertainty of the model's own numbers is the same in any precision.
        boolean last = (found.last() && found.error() >= proven.error() / 2) || !canEscalate();
        proven = found.error() < proven.error() ? new Proof(found.error(), found.magnitude(), false) : proven;
        attempt = null;
        precision = precision.next();
        return new Proof(proven.error(), proven.magnitude(), last);
    }

    final boolean canEscalate() {
        return schedule.allows(precision.next()) && !lacksSolver();
    }

    /** Whether no linear solver could evaluate a policy within the limits. */
    final boolean lacksSolver() {
        return evaluation.isExhausted();
    }
}
