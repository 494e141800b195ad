package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.bellvec.backup.Assumptions.Shortcut;
import org.bellvec.model.Model;
import org.bellvec.planning.Method;
import org.bellvec.simd.Sweep;
import org.bellvec.solver.operator.Backup;

/**
 * A discounted solve that first trusts what the user has declared about the best actions. That only gives the starting values of
 * an ordinary solve, whose full sweeps prove the answer: in one, if the declaration is right.
 */
final class GuessAndProve {
    /** A wrong declaration can make policies cycle. A right one needs far fewer of them than this. */
    private static final long MOST_POLICIES = 1000;

    private GuessAndProve() {}

    static Answer solve(Model model, Shortcut shortcut, Query criterion, Settings options) {
        long limit = options.maxIterations(Problem.DEFAULT_MAX_ITERATIONS);
        if (limit == 1) {
            return discounted(model, criterion, options);
        }
        boolean sweepsOnly = options.method() == Method.VALUE_ITERATION || options.method() == Method.GAUSS_SEIDEL;
        long guesses = Math.min(limit - 1, sweepsOnly ? limit / 2 : MOST_POLICIES);
        Answer guess = discounted(shortcut.model(), criterion, options.limitedTo(guesses));
        Settings proving = options.continuing(guess.values()).limitedTo(Math.max(1, limit - guess.iterations()));
        Answer proven = discounted(model, criterion, proving);
        if (options.resources().interrupted()) {
            return new Answer(proven, guess.iterations(), Optional.empty());
        }
        boolean confirmed = proven.converged() && proven.iterations() == 1;
        Optional<String> missed = confirmed ? Optional.empty() : miss(shortcut, proven, options);
        return new Answer(proven, guess.iterations(), missed.or(() -> counterexample(shortcut, proven)));
    }

    /** The user may rely on the declaration elsewhere, so it is reported even where it did no harm. */
    private static Optional<String> counterexample(Shortcut shortcut, Answer proven) {
        Supplier<Sweep> sweep = () -> {
            double sign = proven.criterion().sign();
            double[] values =
                    Arrays.stream(proven.values()).map(value -> sign * value).toArray();
            Sweep reading = new Sweep(proven.criterion().discount(), sign);
            reading.aim(Sweep.Mode.OPTIMAL, values, new double[0], new int[0]);
            return reading;
        };
        // Each of two action values is off by the error of the values and by a sweep's rounding, which that error
        // includes.
        return shortcut.check()
                .counterexample(proven.policy(), sweep, 4 * proven.errorBound())
                .map(found -> "the declaration " + shortcut.declaration()
                        + " is wrong, which did not affect the answer: " + found);
    }

    private static Answer discounted(Model model, Query criterion, Settings options) {
        try (Problem problem = new Problem(model, criterion, options)) {
            return new DiscountedReward(problem).solve();
        }
    }

    /** A full sweep moves proven values by at most twice their error. Where the shortcut's falls further short, it has missed. */
    private static Optional<String> miss(Shortcut shortcut, Answer proven, Settings options) {
        Model model = shortcut.model();
        try (Problem problem = new Problem(model, proven.criterion(), options)) {
            double[] values = problem.importValues(proven.values(), "values");
            double[] reached = problem.bellman.newValues();
            int[] slots = problem.bellman.newSlots();
            Backup trusting = problem.bellman.optimal(0, slots);
            double after = trusting.apply(values, reached).largestValue();
            int worst = 0;
            for (int state = 0; state < model.states(); state++) {
                worst = values[state] - reached[state] > values[worst] - reached[worst] ? state : worst;
            }
            double explained = 2 * (proven.errorBound() + trusting.error(problem.bellman.largest(values), after));
            if (!(values[worst] - reached[worst] > explained)) {
                return Optional.empty();
            }
            return Optional.of("the declaration " + shortcut.declaration()
                    + " is wrong, so the solve went on without it. In state "
                    + model.stateLabels().describe(worst) + " it leads to "
                    + model.actionLabels().describe(model.action(0, worst, slots[worst])) + ", and the best action is "
                    + model.actionLabels().describe(proven.policy().action(0, worst)));
        }
    }
}
