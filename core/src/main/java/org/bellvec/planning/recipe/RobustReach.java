package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Method;
import org.bellvec.solver.driver.Driver;
import org.bellvec.solver.operator.Slots;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.solver.robust.Game;
import org.bellvec.solver.robust.JointPolicyIteration;
import org.bellvec.solver.robust.ReachMethod;
import org.bellvec.solver.robust.ReachSolver;
import org.bellvec.solver.robust.StrategyIteration;
import org.jspecify.annotations.Nullable;

/** The probability of ever reaching a target, where nature plays against the policy or with it. */
final class RobustReach implements Recipe {
    private final Problem problem;

    RobustReach(Problem problem) {
        this.problem = problem;
    }

    @Override
    public Answer solve() {
        ReachMethod played = play(null, problem.driver);
        GraphSolution found = played.result();
        Policy policy = problem.policyOf(Slots.fill(problem.model, 0, state -> found.pairs()[state]));
        return solution(played, found, policy, 2 * found.error());
    }

    @Override
    public Answer evaluate(Policy policy) {
        ReachMethod played = play(policy, problem.driver);
        GraphSolution found = played.result();
        GraphSolution best = play(null, problem.driver.fork()).result();
        double distance = IntStream.range(0, problem.states())
                .mapToDouble(state -> best.values()[state] - found.values()[state])
                .reduce(0, Math::max);
        return solution(played, found, policy, distance + best.error() + found.error());
    }

    private ReachMethod play(@Nullable Policy policy, Driver driver) {
        Game game = new Game(Robustness.rows(problem.model, problem.criterion), policy, driver.resources());
        double allowed = problem.tolerance.at(1);
        ReachMethod method = problem.criterion.ambiguity().helps()
                ? new JointPolicyIteration(game, this::reply, allowed)
                : new StrategyIteration(game, this::reply, allowed);
        if (problem.options.method() != Method.POLICY_ITERATION) {
            driver.resources().meter().run("value iteration", () -> method.startFrom(problem.bellman, policy));
        }
        driver.run(method, _ -> allowed);
        return method;
    }

    private ReachSolver.Reply reply(Model model, int target, double sign, double tolerance) {
        BitSet targets = new BitSet();
        targets.set(target);
        Query reach = Query.reach(targets).minimizing(sign < 0);
        Answer found = Recipes.solve(model, reach, problem.options.aside(problem.options.method(), tolerance));
        GraphSolution solution = new GraphSolution(
                IntStream.range(0, model.states())
                        .mapToDouble(state -> sign * found.value(state))
                        .toArray(),
                IntStream.range(0, model.states())
                        .map(state -> found.policy().action(0, state))
                        .toArray(),
                found.errorBound());
        return new ReachSolver.Reply(solution, found.witness());
    }

    private Answer solution(ReachMethod played, GraphSolution found, Policy policy, double policyLoss) {
        double[] values = new double[problem.states()];
        Arrays.setAll(
                values, state -> problem.criterion.isTarget(state) ? problem.criterion.sign() : found.values()[state]);
        Guarantee guarantee =
                problem.guarantee(problem.options.method(), found.error(), 1 + found.error(), Math.min(1, policyLoss));
        return new Answer(
                problem,
                new double[][] {values},
                policy,
                guarantee.witnessedBy(problem.witness(found.error(), played::witness)));
    }
}
