package org.bellvec.cli;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.bellvec.cli.held.HeldModel;
import org.bellvec.cli.plan.PairArrays;
import org.bellvec.io.npz.NativeArrays;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Call} of {@code solve} has asked, to be asked again of the same transitions with other rewards. The command has checked and
 * described it once, so it goes straight to the {@link Planner}.
 */
public final class Question {
    private final Criterion criterion;
    private final SolveOptions options;
    private final Method method;
    private final List<String> notes;
    private final boolean isDeterministic;

    public Question(ResultArrays answered) {
        PairArrays first = answered.pairs();
        criterion = first.solution().criterion();
        options = first.options();
        method = first.solution().method();
        notes = first.solution().notes();
        isDeterministic = first.solution().policy().isDeterministic();
    }

    /**
     * Writes doubles to an address: the value, the two bounds, the iterations, the seconds, the values, and the policy. Returns null if
     * the answer needs other words than the first one did.
     *
     * @param initialAt the address of the values to start from, or 0
     * @param earlier the result that those are from, if any
     */
    public @Nullable ResultArrays ask(
            HeldModel held, long initialAt, @Nullable ResultArrays earlier, long outAt, long outBytes) {
        long start = System.nanoTime();
        Model model = held.lend(true);
        SolveOptions started = options;
        if (initialAt != 0) {
            double[] initial = NativeArrays.doubles(NativeArrays.at(initialAt, (long) Double.BYTES * model.states()));
            started = PairArrays.resuming(
                    options,
                    initial,
                    criterion,
                    earlier == null ? null : earlier.pairs().solution());
        }
        Solution solution = Planner.solve(model, criterion, started);
        if (!solution.converged()
                || solution.method() != method
                || !solution.notes().equals(notes)
                || solution.policy().isDeterministic() != isDeterministic) {
            return null;
        }
        MemorySegment out = NativeArrays.at(outAt, outBytes);
        double[] figures = {
            solution.value(),
            solution.errorBound(),
            solution.policyLossBound(),
            (double) solution.iterations(),
            BellvecCommand.secondsSince(start)
        };
        long at = put(figures, out, 0);
        for (int step = 0; step < solution.steps(); step++) {
            at = put(solution.values(step), out, at);
        }
        for (int step = 0; step < solution.steps(); step++) {
            at = put(choices(model, solution.policy(), step), out, at);
        }
        return ResultArrays.of(new PairArrays(model, solution, options));
    }

    private double[] choices(Model model, Policy policy, int step) {
        int width = isDeterministic ? 1 : model.actions();
        double[] choices = new double[model.states() * width];
        for (int state = 0; state < model.states(); state++) {
            if (isDeterministic) {
                choices[state] = policy.action(step, state);
            }
            for (int action = 0; !isDeterministic && action < width; action++) {
                choices[state * width + action] = policy.probability(step, state, action);
            }
        }
        return choices;
    }

    private static long put(double[] numbers, MemorySegment out, long at) {
        MemorySegment.copy(numbers, 0, out, JAVA_DOUBLE, at, numbers.length);
        return at + (long) Double.BYTES * numbers.length;
    }
}
