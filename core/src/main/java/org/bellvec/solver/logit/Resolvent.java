package org.bellvec.solver.logit;

import java.util.Arrays;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.bellvec.backup.RowFacts;
import org.bellvec.graph.Graph;
import org.bellvec.graph.ModelGraph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Meter;
import org.bellvec.simd.Blas;
import org.bellvec.simd.Change;
import org.bellvec.simd.Sweep;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.chain.direct.EliminationOrder;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.jspecify.annotations.Nullable;

/**
 * Solves x = b + γP·x for a policy's P, which may change between calls. It starts with the {@link SweptChain} solvers, which need no copy of
 * the rows. Where they are slow it goes over to those of a {@link PolicyEvaluation}, whose factors serve every b until the policy changes.
 */
public final class Resolvent {
    private static final int SWEEPS_A_ROUND = 16;
    private static final int MOST_ROUNDS = 1000;

    /** The head start of sweeps covers this many solves. */
    private static final int SOLVES = 8;

    /** Of an iterative solve on listed rows, beside the size of x. */
    private static final double ACCURACY = 1e-13;

    private final Bellman bellman;
    private final BiConsumer<double[], double[]> product;
    private final RowFacts facts;
    private final Supplier<Graph> rows;
    private final PolicyBackup equation = new Equation();
    private final SweptChain chain;
    private double[] constant = {};
    private boolean mayList;
    private @Nullable PolicyEvaluation listed;
    private @Nullable EliminationOrder suggested;
    private int[] pairs = {};

    /** For a policy that stays the same, and its backup. */
    public Resolvent(Bellman bellman, Policy policy, PolicyBackup backup) {
        this(
                bellman,
                () -> withoutRewards(bellman, policy, backup.facts()),
                backup.choices() * bellman.policyTransitions(),
                backup::applyWithoutRewards,
                backup.facts());
    }

    /** The rows would take the memory of so many edges. The product writes γP·x. */
    private Resolvent(
            Bellman bellman,
            Supplier<Graph> rows,
            double edges,
            BiConsumer<double[], double[]> product,
            RowFacts facts) {
        this.bellman = bellman;
        this.rows = rows;
        this.product = product;
        this.facts = facts;
        chain = new SweptChain(bellman, equation);
        mayList = bellman.mayListRows() && PolicyEvaluation.fits(bellman, edges);
    }

    /** For the choices of the backup's latest sweep. */
    public static Resolvent of(Bellman bellman, StepPairs pairs, LogitBackup backup) {
        PairSweep sweeps = new PairSweep(bellman, 0, pairs);
        Sweep sweep = bellman.newSweepWithoutRewards();
        double[] weights = backup.probabilities();
        double[] byPair = new double[weights.length];
        return new Resolvent(
                bellman,
                () -> new MixedRows(
                        withoutRewards(bellman, null, backup.facts()),
                        weights,
                        bellman.resources().meter()),
                // Every action may be taken, and the unpacked rows add half as much again.
                1.5 * (double) bellman.model().summary().transitions(),
                (values, out) ->
                        sweeps.run(sweep, values, byPair, (from, to) -> pairs.mix(weights, byPair, out, from, to)),
                backup.facts().withRoundings(pairs.mostActions, 0));
    }

    private static Graph withoutRewards(Bellman bellman, @Nullable Policy policy, RowFacts facts) {
        Objective bare = new Objective(Objective.Goal.REWARDS, _ -> false, _ -> false, 0, bellman.discount());
        return new ModelGraph(
                bellman.model(),
                bare,
                policy,
                facts.sumError(),
                bellman.resources().meter());
    }

    /** An order that has served, and what tells its chain from others, for which sweeps may well be better. */
    record Precedent(EliminationOrder order, long transitions, double discount) {}

    /** Goes on as the solve did that found these choices. If that came to eliminate the states of such a chain, this one starts so. */
    public void resumeFrom(@Nullable Policy earlier) {
        Precedent known = earlier instanceof ChoiceProbabilities choices ? choices.precedent : null;
        suggested = known != null && known.order.size() == bellman.states() && known.equals(precedent(known.order))
                ? known.order
                : null;
    }

    private Precedent precedent(EliminationOrder order) {
        return new Precedent(order, bellman.model().summary().transitions(), bellman.discount());
    }

    /** Takes over the probabilities, which are by these pairs. */
    public ChoiceProbabilities asPolicy(StepPairs index, double[] probabilities) {
        EliminationOrder order = listed == null ? suggested : listed.order();
        return new ChoiceProbabilities(index, probabilities, order == null ? null : precedent(order));
    }

    /** Hears that the policy has changed. */
    public void renew() {
        if (listed != null) {
            listed.forgetRows();
        }
    }

    /** Leaves a residual of this span. Where no episode ends, x may be off by a constant. */
    public double[] approximate(double[] b, double span) {
        return solve(b, _ -> span, false);
    }

    /** A b that is smaller than 1 is solved for at that size, since an absolute tolerance would leave it few digits. */
    public double[] solve(double[] b, Tolerance tolerance) {
        int exponent = Math.min(0, Math.getExponent(Blas.largest(b, 0, bellman.states())));
        double[] x = solve(scaled(b, -exponent), bound -> bound.targetSpan(tolerance), true);
        return scaled(x, exponent);
    }

    private static double[] scaled(double[] numbers, int exponent) {
        double[] scaled = new double[numbers.length];
        Blas.addScaled(scaled, Math.scalb(1.0, exponent), numbers, 0, numbers.length);
        return scaled;
    }

    private double[] solve(double[] b, ToDoubleFunction<SpanBound> goals, boolean shifts) {
        constant = b;
        Iterate x = new Iterate(b.clone());
        Meter meter = bellman.resources().meter();
        double limit = meter.total() + HandOver.headStart(bellman.states()) / SOLVES * bellman.sweepWork();
        for (int round = 0; ; round++) {
            boolean isSlow = round > 0 && meter.total() + chain.predictedWork() > limit;
            if (mayList && (listed != null || suggested != null || isSlow)) {
                double[] exact = b.clone();
                if (solveListed(exact)) {
                    return exact;
                }
            }
            SpanBound bound = SpanBound.of(equation, bellman.discount(), x.sweep(equation));
            double goal = Math.max(goals.applyAsDouble(bound), 2 * bound.noise());
            if (bound.span() <= goal || round == MOST_ROUNDS) {
                bellman.shift(x.values(), shifts ? bound.shift() : 0);
                if (shifts && bound.span() > goal) {
                    throw new IllegalArgumentException(
                            "The derivatives do not settle at this tolerance. Give a larger one, or a lower discount");
                }
                return x.values();
            }
            Interrupted.check();
            if (round == 0 && mayList) {
                // The pace is measured first, so that a costly solver is not started in vain.
                chain.sweep(x, bound.span(), goal, goal, SWEEPS_A_ROUND);
            } else {
                chain.evaluate(x, bound.span(), goal, goal, SWEEPS_A_ROUND);
            }
        }
    }

    private boolean solveListed(double[] x) {
        Precision digits = Precision.DOUBLE;
        if (listed == null) {
            Graph graph = rows.get();
            pairs = new int[bellman.states()];
            Arrays.setAll(pairs, state -> graph.pairCount(state) == 0 ? Graph.NONE : graph.firstPair(state));
            listed = new PolicyEvaluation(graph, bellman.resources());
            listed.suggest(suggested);
            listed.use(digits, digits.of(0), digits.of(ACCURACY));
        }
        Reals found = digits.newVector(pairs.length);
        mayList = listed.evaluate(pairs, state -> digits.of(constant[state]), found);
        for (int state = 0; mayList && state < pairs.length; state++) {
            x[state] = found.get(state).doubleValue();
        }
        return mayList;
    }

    private final class Equation implements PolicyBackup {
        @Override
        public Change apply(double[] values, double[] out) {
            product.accept(values, out);
            Blas.addScaled(out, 1, constant, 0, bellman.states());
            return bellman.measure(values, out);
        }

        @Override
        public void applyWithoutRewards(double[] values, double[] out) {
            product.accept(values, out);
        }

        @Override
        public double error(double before, double after) {
            return facts.relativeError() * (before + after);
        }

        @Override
        public RowFacts facts() {
            return facts;
        }
    }
}
