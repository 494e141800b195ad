package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.bellvec.graph.Graph;
import org.bellvec.model.ModelSummary;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Memory;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.chain.ChainSolvers;
import org.bellvec.solver.chain.Ladder;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.operator.Bellman;

/** Evaluates one policy of a graph after another, each with the first of the {@link ChainSolvers} that has not yet failed on the graph. */
public final class PolicyEvaluation extends Equations {
    private static final double EDGE_BYTES = 48;

    private final Graph graph;
    private final Ladder ladder;
    private int[] policy = {};
    private Real accuracy = endRate;
    private Reals rewards = precision.newVector(0);
    private Reals values = rewards;

    /** Of the latest chain, which the next is much like. */
    private int edges;

    private boolean eliminated;
    private boolean exhausted;

    public PolicyEvaluation(Graph graph, Resources resources) {
        super(resources);
        this.graph = graph;
        ladder = ChainSolvers.of(this);
    }

    /** Whether the memory limit holds what evaluating a policy with this many edges takes before any fill. */
    public static boolean fits(Bellman bellman, double edges) {
        ModelSummary summary = bellman.model().summary();
        return summary.transitions() < Memory.LONGEST_ARRAY / 2
                && leastBytes(bellman.states(), summary.pairs(), edges)
                        <= (double) bellman.resources().heapLimit();
    }

    /** For a policy with this many edges. */
    public static double leastBytes(int states, long pairs, double edges) {
        return 400.0 * states + 48.0 * (double) pairs + EDGE_BYTES * edges;
    }

    /** Whether eliminating the states under this policy fits the memory limit, and costs only a few passes over its edges. */
    public static boolean fillsLittle(Graph graph, int[] policy, Resources resources) {
        double spare = (double) resources.heapLimit() - leastBytes(graph.states(), graph.pairs(), 0);
        Chain chain = Chain.within(graph, policy, spare / EDGE_BYTES);
        return chain != null
                && MarkowitzOrder.of(
                                chain,
                                new FillLimit(Elimination.thinFill(chain), 4L * chain.edges() + LEAST_EDGES, resources))
                        != null;
    }

    /** Sets the arithmetic, the rate at which every state ends the episode, and the noise that a solve may leave. */
    public void use(Precision newPrecision, Real newEndRate, Real relativeNoise) {
        use(newPrecision, newEndRate);
        accuracy = relativeNoise.times(0.125);
    }

    /**
     * Replaces the values with the policy's, where each state is paid a bonus beside its reward. A state whose pair is
     * {@link Graph#NONE} is paid the bonus alone, and ends the episode.
     *
     * @return false if the policy does not end or its values overflow, as far as this precision can tell
     */
    public boolean evaluate(int[] pairs, IntFunction<Real> bonus, Reals into) {
        if (!Arrays.equals(policy, pairs)) {
            policy = pairs.clone();
            replace(new Chain(graph, policy, edges));
            edges = chain().edges();
        }
        values = into;
        rewards = precision.newVector(pairs.length);
        for (int state = 0; state < pairs.length; state++) {
            rewards.set(state, precision.of(chain().reward(state)).plus(bonus.apply(state)));
        }
        Outcome outcome = ladder.climb();
        exhausted |= outcome == Outcome.PASSED;
        return outcome == Outcome.DONE && values.isFinite();
    }

    /** For a graph whose rows have changed. The order of elimination is kept. */
    public void forgetRows() {
        policy = new int[0];
    }

    @Override
    void substitute(StateElimination exact) {
        eliminated = true;
        exact.solve(rewards, values);
    }

    @Override
    boolean refine(boolean patient, Budget budget) {
        eliminated = false;
        boolean solved;
        try (IterativeRefinement refinement = new IterativeRefinement(this, factors(Precision.DOUBLE))) {
            solved = refinement.solve(rewards, values, accuracy, patient, budget);
        }
        for (int state = 0; !solved && state < values.length(); state++) {
            values.set(state, precision.of(0));
        }
        return solved;
    }

    @Override
    public boolean isReused() {
        return true;
    }

    @Override
    public boolean prefersKrylov() {
        return false;
    }

    /** Whether the latest values are each accurate beside their own size, and not only beside the largest. */
    public boolean isEntrywiseAccurate() {
        return eliminated;
    }

    /** Whether no solver is left that more digits could help. */
    public boolean isExhausted() {
        return exhausted;
    }
}
