package org.bellvec.planning.recipe;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Method;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.BackwardPass;
import org.bellvec.solver.bound.OptimalityGap;
import org.bellvec.solver.bound.SpanBound;
import org.bellvec.solver.discounted.ValueIteration;
import org.bellvec.solver.driver.Stop;
import org.bellvec.solver.horizon.BackwardInduction;
import org.bellvec.solver.logit.ChoiceDerivatives;
import org.bellvec.solver.logit.ChoiceProbabilities;
import org.bellvec.solver.logit.EntropyBackup;
import org.bellvec.solver.logit.LogitBackup;
import org.bellvec.solver.logit.NewtonKantorovich;
import org.bellvec.solver.logit.Resolvent;
import org.bellvec.solver.logit.StepPairs;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** A discount or a horizon at a temperature. The soft backup takes the plain one's place in the same bounds. */
public final class LogitChoice implements Recipe {
    private final Problem problem;
    private final Bellman bellman;
    private final double temperature;
    private final boolean finite;
    private @Nullable Resolvent resolvent;
    private @Nullable StepPairs pairs;
    private @Nullable LogitBackup optimal;

    /** The optimum, and how it moves along each direction. */
    public record Differentiated(Answer answer, List<ChoiceDerivatives> derivatives) {}

    LogitChoice(Problem problem) {
        this.problem = problem;
        bellman = problem.bellman;
        temperature = problem.criterion.temperature();
        finite = problem.criterion.horizon().isPresent();
    }

    public static Differentiated differentiate(
            Model model, Query criterion, List<double[][]> directions, Settings settings) {
        if (!criterion.isLogit()
                || (settings.firstStepOnly() && criterion.horizon().isPresent())) {
            throw new IllegalArgumentException(
                    "Derivatives need a criterion with a temperature, and all the steps of a horizon, not the first only");
        }
        for (double[][] direction : directions) {
            if (direction.length != model.states()) {
                throw new IllegalArgumentException(
                        "A direction has " + direction.length + " rows, and the model " + model.states() + " states");
            }
        }
        Settings options = settings.started();
        Recipes.requireSupported(model, criterion, options, false);
        try (Problem problem = new Problem(model, criterion, options)) {
            LogitChoice recipe = new LogitChoice(problem);
            Answer answer = recipe.solve();
            return new Differentiated(
                    Checking.of(model, criterion, null, answer, options),
                    recipe.derivatives((ChoiceProbabilities) answer.policy(), directions));
        }
    }

    private List<ChoiceDerivatives> derivatives(ChoiceProbabilities policy, List<double[][]> directions) {
        Resolvent last = resolvent;
        if (last != null) {
            last.renew();
        }
        UnaryOperator<double[]> solver = last == null ? null : constant -> last.solve(constant, problem.tolerance);
        return directions.stream()
                .map(direction -> new ChoiceDerivatives(bellman, policy, temperature, direction, solver))
                .toList();
    }

    @Override
    public Answer solve() {
        if (finite) {
            return induct();
        }
        LogitBackup backup = optimalAt(0);
        StepPairs index = requireNonNull(pairs);
        resolvent = Resolvent.of(bellman, index, backup);
        resolvent.resumeFrom(problem.options.initialPolicy());
        Iterate iterate = start();
        SpanBound bound = converge(iterate, backup, resolvent);
        Policy policy = resolvent.asPolicy(index, backup.probabilities());
        // The last sweep's choices attain it, so their own values lie in the same interval as the optimum.
        return answer(iterate, bound, policy, _ -> 2 * bound.errorBound());
    }

    @Override
    public Answer evaluate(Policy policy) {
        if (finite) {
            return induct(policy);
        }
        EntropyBackup backup = new EntropyBackup(bellman, 0, policy, temperature);
        Iterate iterate = start();
        SpanBound bound = converge(iterate, backup, new Resolvent(bellman, policy, backup));
        return answer(iterate, bound, policy, values -> {
            LogitBackup best = optimalAt(0);
            Change change = best.apply(values, bellman.newValues());
            SpanBound above = SpanBound.of(best, bellman.discount(), change);
            return Math.max(0, change.highestDelta() + above.shift() + above.errorBound()) + bound.errorBound();
        });
    }

    private Iterate start() {
        return new Iterate(problem.importValues(problem.options.initialValues(), "initial values"));
    }

    private SpanBound converge(Iterate iterate, Backup backup, Resolvent chain) {
        double lastError = Double.POSITIVE_INFINITY;
        while (true) {
            ValueIteration method = problem.options.method() == Method.VALUE_ITERATION
                    ? new ValueIteration(bellman, iterate, problem.tolerance, backup)
                    : new NewtonKantorovich(bellman, iterate, problem.tolerance, backup, chain);
            Stop stop = problem.driver.run(method, problem.tolerance);
            SpanBound bound = method.bound();
            if (stop != Stop.STALLED
                    || !(bound.errorBound() < lastError / 2)
                    || !isOversized(iterate.spare(), bound)
                    || !problem.driver.mayGoOn()) {
                return bound;
            }
            lastError = bound.errorBound();
            bellman.shift(iterate.values(), bound.shift());
        }
    }

    /** Values that may be far larger than the answer, as from a poor start, bring rounding that the answer does not have. */
    private static boolean isOversized(double[] swept, SpanBound bound) {
        return Arrays.stream(swept).anyMatch(value -> Math.abs(value) > 2 * (bound.magnitude() - bound.errorBound()));
    }

    private Answer answer(Iterate iterate, SpanBound bound, Policy policy, ToDoubleFunction<double[]> policyLoss) {
        double[] values = iterate.values();
        // The values before the last sweep are the ones whose choices the policy holds.
        Witness witness = problem.witness(
                bound.errorBound(), () -> Witness.of(iterate.spare().clone()));
        bellman.shift(values, bound.shift());
        Method asked = problem.options.method();
        Method ran = asked == Method.AUTO || asked == Method.VALUE_ITERATION ? asked : Method.POLICY_ITERATION;
        Guarantee guarantee =
                problem.guarantee(ran, bound.errorBound(), bound.magnitude(), policyLoss.applyAsDouble(values));
        return new Answer(problem, new double[][] {values}, policy, guarantee.witnessedBy(witness));
    }

    /** A model that is the same at every step needs only one. */
    private LogitBackup optimalAt(int step) {
        if (optimal == null || problem.model.steps().isPresent()) {
            pairs = new StepPairs(bellman.model(), step);
            optimal = new LogitBackup(bellman, step, pairs, temperature);
        }
        return optimal;
    }

    private Answer induct() {
        BackwardPass pass = newPass();
        StepPairs[] indices = new StepPairs[keptSteps()];
        double[][] probabilities = new double[indices.length][];
        Memory.requireHeap(
                "The choice probabilities",
                12.0
                        * indices.length
                        * (double) problem.model.summary().pairs()
                        / problem.model.steps().orElse(1));
        boolean finished = run(pass, step -> {
            LogitBackup backup = optimalAt(step);
            pass.backUp(backup);
            if (step < indices.length) {
                indices[step] = requireNonNull(pairs);
                probabilities[step] = backup.probabilities().clone();
            }
        });
        for (int step = 0; step < indices.length && probabilities[step] == null; step++) {
            boolean repeats = step > 0 && problem.model.steps().isEmpty();
            indices[step] = repeats ? indices[0] : new StepPairs(bellman.model(), step);
            probabilities[step] = repeats ? probabilities[0] : indices[step].uniform();
        }
        return answer(pass, finished, new ChoiceProbabilities(indices, probabilities), pass.errorBound());
    }

    private Answer induct(Policy policy) {
        BackwardPass pass = newPass();
        OptimalityGap gap = new OptimalityGap(bellman, pass, this::optimalAt);
        boolean finished = run(pass, step -> gap.backUp(new EntropyBackup(bellman, step, policy, temperature)));
        return answer(pass, finished, policy, gap.bound());
    }

    private int keptSteps() {
        return problem.options.firstStepOnly() ? 1 : problem.horizon();
    }

    private BackwardPass newPass() {
        double[] last = problem.importValues(problem.criterion.terminalValues(), "terminal values");
        return new BackwardPass(bellman, problem.horizon(), last, !problem.options.firstStepOnly());
    }

    /** Returns whether it reached the first step. */
    private boolean run(BackwardPass pass, IntConsumer backUp) {
        problem.driver.run(new BackwardInduction(pass, problem.horizon(), backUp, (_, _, _) -> {}), problem.tolerance);
        if (pass.step() == 0) {
            return true;
        }
        pass.abandon();
        return false;
    }

    /** The range that an abandoned pass claims leaves out the entropy, so it proves nothing. */
    private Answer answer(BackwardPass pass, boolean finished, Policy policy, double gap) {
        double error = finished ? pass.errorBound() : Double.POSITIVE_INFINITY;
        return new Answer(
                problem,
                Arrays.copyOf(pass.result(), keptSteps() + 1),
                policy,
                problem.guarantee(Method.BACKWARD_INDUCTION, error, pass.magnitude(), gap + error));
    }
}
