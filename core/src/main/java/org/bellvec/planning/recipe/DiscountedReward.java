package org.bellvec.planning.recipe;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.backup.RemoteOperator;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Objective;
import org.bellvec.model.Policy;
import org.bellvec.planning.Method;
import org.bellvec.planning.Status;
import org.bellvec.runtime.Interrupted;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.chain.direct.PolicyEvaluation;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.discounted.BlockJacobi;
import org.bellvec.solver.discounted.DiscountedMethod;
import org.bellvec.solver.discounted.GaussSeidel;
import org.bellvec.solver.discounted.InexactPolicyIteration;
import org.bellvec.solver.discounted.IterativePolicyEvaluation;
import org.bellvec.solver.discounted.LastProof;
import org.bellvec.solver.discounted.ModifiedPolicyIteration;
import org.bellvec.solver.discounted.PolicyIteration;
import org.bellvec.solver.discounted.ValueIteration;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.reduction.TopologicalOrder;
import org.bellvec.solver.shortestpath.ShortestPathSolver;
import org.bellvec.solver.shortestpath.Strategy;
import org.bellvec.solver.shortestpath.WarmStart;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * A discount and no horizon. The method sweeps, and the span of each sweep is its proof. Where that is too slow, or too coarse in
 * doubles, the discount becomes a chance of ending, and the model is solved as a shortest path.
 */
public final class DiscountedReward implements Recipe {
    private final Problem problem;
    private final Bellman bellman;
    private final Tolerance tolerance;
    private final Method method;
    private final Checkpointer checkpointer;
    private final boolean resumed;
    private final Iterate iterate;

    /** Both the values and the policy's own are within the error of the true ones. */
    private record Converged(GraphSolution found, double magnitude, Policy policy, Witness witness) {}

    public DiscountedReward(Problem problem) {
        this.problem = problem;
        bellman = problem.bellman;
        bellman.allowAbandoning();
        tolerance = problem.tolerance;
        // The other robust methods copy all the rows, which a cluster's driver has no room for.
        method = problem.criterion.isRobust() && bellman.isRemote() ? Method.VALUE_ITERATION : problem.options.method();
        checkpointer = new Checkpointer(problem);
        double[] values = problem.importValues(problem.options.initialValues(), "initial values");
        resumed = checkpointer.resume(values).isPresent();
        iterate = new Iterate(values, estimate -> checkpointer.offer(estimate, 0, 0));
    }

    /** For policies with this many actions a state. */
    private boolean mayEliminate(double choices) {
        return (method == Method.AUTO || method == Method.POLICY_ITERATION)
                && !bellman.isRemote()
                && !problem.criterion.isRobust()
                && bellman.mayListRows()
                && PolicyEvaluation.fits(bellman, choices * bellman.policyTransitions());
    }

    @Override
    public Answer solve() {
        startFromInitialPolicy();
        Converged answer = converge(
                problem.criterion.isRobust() ? Robustness.iteration(problem, method, iterate, null) : optimizing(),
                null,
                mayEliminate(1));
        // The greedy policy's own value lies in the same interval as the optimum.
        return solution(answer, 2 * answer.found().error());
    }

    @Override
    public Answer evaluate(Policy policy) {
        Converged answer = problem.criterion.isRobust()
                ? converge(Robustness.iteration(problem, method, iterate, policy), policy, false)
                : follow(policy);
        return solution(
                answer,
                distanceBelowOptimum(answer.found().values()) + answer.found().error());
    }

    private Converged follow(Policy policy) {
        PolicyBackup backup = bellman.following(policy);
        ValueIteration sweeps = method == Method.VALUE_ITERATION
                ? new ValueIteration(bellman, iterate, tolerance, backup)
                : new IterativePolicyEvaluation(bellman, iterate, tolerance, backup);
        return converge(sweeps, policy, mayEliminate(backup.choices()));
    }

    private DiscountedMethod optimizing() {
        if (bellman.operator(0) instanceof RemoteOperator remote
                && (method == Method.AUTO || method == Method.GAUSS_SEIDEL)) {
            return BlockJacobi.pays(remote)
                    ? new BlockJacobi(bellman, iterate, tolerance, remote)
                    : new ValueIteration(bellman, iterate, tolerance);
        }
        return switch (method) {
            case AUTO -> new InexactPolicyIteration(bellman, iterate, tolerance);
            case VALUE_ITERATION, BACKWARD_INDUCTION -> new ValueIteration(bellman, iterate, tolerance);
            case POLICY_ITERATION -> new PolicyIteration(bellman, iterate, tolerance);
            case MODIFIED_POLICY_ITERATION -> new ModifiedPolicyIteration(bellman, iterate, tolerance);
            case GAUSS_SEIDEL -> new GaussSeidel(bellman, iterate, tolerance);
        };
    }

    private void startFromInitialPolicy() {
        Policy policy = problem.options.initialPolicy();
        if (policy != null && !resumed) {
            PolicyBackup backup = bellman.under(0, policy);
            SpanBound bound = SpanBound.of(backup, bellman.discount(), iterate.sweep(backup));
            new SweptChain(bellman, backup).converge(iterate, bound.targetSpan(tolerance));
        }
    }

    private Converged converge(DiscountedMethod sweeps, @Nullable Policy given, boolean mayEliminate) {
        double headStart = HandOver.headStart(bellman.states());
        // Each 1/(1 − γ) sweeps gain a factor of e at least, so with a short horizon they finish before an elimination
        // would pay.
        boolean mayBeSlow = 1 / (1 - bellman.discount()) > headStart;
        Stop stop =
                run(sweeps, mayEliminate && mayBeSlow ? HandOver.whenSlow(headStart, bellman::sweeps) : HandOver.NEVER);
        Converged eliminated = null;
        if (stop == Stop.HANDED_OVER
                || (stop == Stop.STALLED && mayEliminate && moreDigitsCouldProve(sweeps.bound()))) {
            eliminated = eliminate(sweeps.slots(), given);
            if (eliminated != null && tolerance.allows(eliminated.found().error(), eliminated.magnitude())) {
                return eliminated;
            }
            if (stop == Stop.HANDED_OVER
                    && eliminated != null
                    && eliminated.found().error() > sweeps.bound().rounding()
                    && problem.driver.mayGoOn()) {
                stop = run(sweeps, HandOver.NEVER);
            }
        }
        if (stop != Stop.PROVEN) {
            checkpointer.save(iterate.values(), 0, 0);
        }
        SpanBound bound = sweeps.bound();
        if (eliminated != null && eliminated.found().error() < bound.errorBound()) {
            return eliminated;
        }
        double[] values = iterate.values();
        int[] slots = sweeps.slots();
        Witness witness = problem.witness(bound.errorBound(), () -> Witness.of(values.clone()));
        if (given != null) {
            bellman.shift(values, bound.shift());
        }
        for (int state = 0; given == null && state < bellman.states(); state++) {
            values[state] += slots[state] < 0 ? 0 : bound.shift();
        }
        return new Converged(
                new GraphSolution(values, new int[0], bound.errorBound()),
                bound.magnitude(),
                given == null ? problem.policyOf(slots) : given,
                witness);
    }

    private Stop run(DiscountedMethod sweeps, HandOver when) {
        try {
            return problem.driver.run(new LastProof(sweeps, iterate), tolerance, when);
        } catch (Interrupted abandoned) {
            checkpointer.save(iterate.values(), 0, 0);
            throw abandoned;
        }
    }

    /** The rounding of the probabilities themselves costs a few units in the last place for each step of an episode. */
    private boolean moreDigitsCouldProve(SpanBound bound) {
        double steps = bellman.operator(0).facts().canEnd() ? 4 : 1 / (1 - bellman.discount());
        return 2 * ROUNDOFF * steps * (bound.magnitude() - bound.errorBound()) < bound.allowed(tolerance);
    }

    /** Null if an interrupt leaves nothing of it. */
    private @Nullable Converged eliminate(int[] slots, @Nullable Policy given) {
        try (Graph graph = problem.graph(Objective.Goal.REWARDS, given)) {
            WarmStart greedy = given == null ? WarmStart.NONE.preferring(graph, slots) : new WarmStart(null, _ -> true);
            ShortestPathSolver solver = new ShortestPathSolver(Strategy.POLICY_ITERATION, greedy, problem.driver);
            GraphSolution found =
                    TopologicalOrder.solve(graph, ValueRange.discounted(bellman), tolerance, problem.driver, solver);
            double[] padded = Arrays.copyOf(found.values(), iterate.values().length);
            return new Converged(
                    new GraphSolution(padded, found.pairs(), found.error()),
                    found.magnitude(),
                    given == null ? problem.policyOf(graph, found.pairs()) : given,
                    problem.witness(
                            0,
                            () -> Witness.of(
                                    found.bracket().lower().potential(graph.states()),
                                    found.bracket().upper().potential(graph.states()))));
        } catch (Interrupted _) {
            problem.driver.mayGoOn();
            return null;
        }
    }

    /** Bounds V* − V by one optimal sweep, whose interval reaches up to V + max Δ + shift + bound. */
    private double distanceBelowOptimum(double[] values) {
        Backup optimal = bellman.optimal(0, bellman.newSlots());
        try {
            Change change = optimal.apply(values, iterate.spare());
            SpanBound bound = SpanBound.of(optimal, bellman.discount(), change);
            return Math.max(0, change.highestDelta() + bound.shift() + bound.errorBound());
        } catch (Interrupted _) {
            return Double.POSITIVE_INFINITY;
        }
    }

    private Answer solution(Converged answer, double policyLoss) {
        double[] values = answer.found().values();
        Guarantee guarantee = problem.guarantee(method, answer.found().error(), answer.magnitude(), policyLoss);
        if (guarantee.status() != Status.CONVERGED && guarantee.errorBound() > 0) {
            ValueRange range = ValueRange.discounted(bellman);
            IntStream acting =
                    IntStream.range(0, bellman.states()).filter(state -> problem.model.actionCount(0, state) > 0);
            boolean helps = guarantee.status() != Status.PRECISION_LIMIT || guarantee.errorBound() > range.width();
            guarantee = new Guarantee(
                    method,
                    guarantee.status(),
                    guarantee.iterations(),
                    helps ? range.narrow(values, acting, guarantee.errorBound()) : guarantee.errorBound(),
                    Math.min(policyLoss, range.width()));
        }
        return new Answer(problem, new double[][] {values}, answer.policy(), guarantee.witnessedBy(answer.witness()));
    }
}
