package org.bellvec.solver.chain;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.model.ModelSummary;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Memory;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/** Evaluates one policy of a graph after another, each with the cheapest linear solver that has not yet failed on the graph. */
public final class PolicyEvaluation {
    /** What is tried, in this order. Each of the first two falls back on a Krylov solve where the fill is too large. */
    private enum Plan {
        /** Chains, bands and restart models fill in little, and where states mix well, a Krylov solve is short. */
        LITTLE_FILL(100),
        /** Lattices. */
        MUCH_FILL(4000),
        /** Elimination in the full precision, where corrections in doubles do not converge. */
        FULL_PRECISION(4000);

        final long workPerEdge;

        Plan(long workPerEdge) {
            this.workPerEdge = workPerEdge;
        }
    }

    /** Small graphs get the work of this many edges. */
    private static final long LEAST_EDGES = 100_000;

    /** Up to this many multiply-adds an edge, eliminating in more digits is faster than refining. */
    private static final long THIN_WORK_PER_EDGE = 16;

    /** An entry's column and the lists that find the order, with their room to grow. */
    private static final long INDEX_BYTES = 24;

    private final Graph graph;
    private final long memoryLimit;
    private Plan plan = Plan.LITTLE_FILL;
    private boolean tooFull;
    private boolean exhausted;
    private int[] policy = {};
    private @Nullable Chain chain;
    private @Nullable FillPattern pattern;
    private long workOfFreshOrder;
    private @Nullable ChainSolver solver;
    private Precision precision = Precision.DOUBLE;
    private Real endRate = precision.of(0);
    private Real accuracy = endRate;
    private long work;

    /** The limit is on the bytes of an elimination. */
    public PolicyEvaluation(Graph graph, long memoryLimit) {
        this.graph = graph;
        this.memoryLimit = memoryLimit;
    }

    /** Whether the memory limit holds what evaluating this model's policies takes before any fill. */
    public static boolean fits(Bellman bellman) {
        ModelSummary summary = bellman.model().summary();
        double edges = (double) summary.transitions() / (double) Math.max(1, summary.pairs()) * bellman.states();
        return summary.transitions() < Memory.LONGEST_ARRAY / 2
                && leastBytes(bellman.states(), summary.pairs(), edges)
                        <= (double) bellman.resources().heapLimit();
    }

    /** For a policy with this many edges. */
    public static double leastBytes(int states, long pairs, double edges) {
        return 400.0 * states + 48.0 * (double) pairs + 48 * edges;
    }

    /** Whether eliminating the states under this policy costs only a few passes over its edges. */
    public static boolean fillsLittle(Graph graph, int[] policy) {
        Chain chain = new Chain(graph, policy);
        return MarkowitzOrder.of(chain, new FillLimit(thinWork(chain), 4L * chain.edges() + LEAST_EDGES)) != null;
    }

    private static long thinWork(Chain chain) {
        return THIN_WORK_PER_EDGE * Math.max(chain.edges(), LEAST_EDGES / 10);
    }

    /** Sets the arithmetic, the rate at which every state ends the episode, and the noise that a solve may leave. */
    public void use(Precision newPrecision, Real newEndRate, Real relativeNoise) {
        precision = newPrecision;
        endRate = newEndRate;
        accuracy = relativeNoise.times(0.125);
        solver = null;
    }

    /**
     * Replaces the values with the policy's, where each state is paid a bonus beside its reward. A state whose pair is
     * {@link Graph#NONE} is paid the bonus alone, and ends the episode.
     *
     * @return false if the policy does not end or its values overflow, as far as this precision can tell
     */
    public boolean evaluate(int[] pairs, IntFunction<Real> bonus, Reals values) {
        if (chain == null || !Arrays.equals(policy, pairs)) {
            policy = pairs.clone();
            solver = null;
            chain = new Chain(graph, policy);
            findPattern(chain);
        }
        Chain current = chain;
        Reals rewards = precision.newVector(pairs.length);
        for (int state = 0; state < pairs.length; state++) {
            rewards.set(state, precision.of(current.reward(state)).plus(bonus.apply(state)));
        }
        while (true) {
            solver = solver == null ? newSolver(current) : solver;
            if (solver != null && solver.solve(rewards, values)) {
                work += pattern == null ? current.edges() : pattern.entries();
                return values.isFinite();
            }
            // A failed elimination, or a solve that doubles cannot do, needs more digits and not another plan.
            boolean needsDigits = solver == null || (precision.isDouble() && plan != Plan.LITTLE_FILL);
            if (needsDigits || Driver.interrupted()) {
                return false;
            }
            nextPlan(current);
            IntStream.range(0, values.length()).forEach(state -> values.set(state, precision.of(0)));
        }
    }

    private void nextPlan(Chain current) {
        solver = null;
        plan = plan == Plan.LITTLE_FILL ? Plan.MUCH_FILL : Plan.FULL_PRECISION;
        if (plan == Plan.MUCH_FILL && pattern == null) {
            tooFull = false;
            findPattern(current);
        }
    }

    private void findPattern(Chain current) {
        long mostWork = plan.workPerEdge * Math.max(LEAST_EDGES, current.edges());
        long mostEntries = memoryLimit / (INDEX_BYTES + Double.BYTES);
        // A new policy is often so like the last that the same order serves.
        int[] order = pattern == null ? null : pattern.order();
        pattern = null;
        if (order != null) {
            long similarWork = Math.min(mostWork, workOfFreshOrder + workOfFreshOrder / 2 + current.edges());
            pattern = FillPattern.complete(current, order, new FillLimit(similarWork, mostEntries));
        }
        if (pattern == null && !tooFull) {
            FillLimit limit = new FillLimit(mostWork, mostEntries);
            order = MarkowitzOrder.of(current, limit);
            pattern = order == null ? null : FillPattern.complete(current, order, limit);
            tooFull = pattern == null;
            workOfFreshOrder = pattern == null ? 0 : pattern.work();
        }
    }

    private @Nullable ChainSolver newSolver(Chain current) {
        if (pattern != null && pattern.entries() * (INDEX_BYTES + precision.bytes()) <= memoryLimit) {
            boolean thin = pattern.work() <= thinWork(current);
            if (precision.isDouble() || thin || plan == Plan.FULL_PRECISION) {
                work += pattern.work() + pattern.entries();
                return StateElimination.of(current, endRate, pattern, precision);
            }
        }
        if (plan == Plan.FULL_PRECISION) {
            exhausted = true;
            return null;
        }
        StateElimination preconditioner = StateElimination.of(
                current,
                Precision.DOUBLE.of(endRate.doubleValue()),
                pattern == null ? FillPattern.incomplete(current) : pattern,
                Precision.DOUBLE);
        if (preconditioner == null) {
            return (_, _) -> false;
        }
        return new IterativeRefinement(current, endRate, precision, preconditioner, accuracy, plan != Plan.LITTLE_FILL);
    }

    /** Whether the latest values are each accurate beside their own size, and not only beside the largest. */
    public boolean isEntrywiseAccurate() {
        return solver instanceof StateElimination;
    }

    /** Whether no solver is left that more digits could help. */
    public boolean isExhausted() {
        return exhausted;
    }

    /** The multiply-adds since the last call. */
    public long takeWork() {
        long done = work;
        work = 0;
        return done;
    }
}
