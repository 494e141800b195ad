package org.bellvec.planning;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.bellvec.backup.Assumptions;
import org.bellvec.backup.FactoredRows;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Values, a policy, and what is proven about them. Immutable and thread-safe. Everything but {@link #q} outlives the
 * closing of the model.
 */
public final class Solution implements ActionValues {
    private final Model model;
    private final Criterion criterion;
    private final Kernels kernels;

    /** With the planner's sign. A finite horizon has one array more than it keeps steps. */
    private final double[][] values;

    private final double[] bias;
    private final Policy policy;
    private final Guarantee guarantee;
    private final double startValue;
    private final boolean verified;
    private final List<String> notes;
    private final @Nullable FactoredRows factored;
    private final Map<Integer, FactoredRows.Expectations> expectations = new ConcurrentHashMap<>();

    Solution(Problem problem, double[][] values, Policy policy, Guarantee guarantee) {
        this(problem, values, new double[0], policy, guarantee);
    }

    Solution(Problem problem, double[][] values, double[] bias, Policy policy, Guarantee guarantee) {
        this(problem.model, problem.criterion, problem.bellman.kernels(), values, bias, policy, guarantee);
    }

    Solution(
            Model model,
            Criterion criterion,
            Kernels kernels,
            double[][] values,
            double[] bias,
            Policy policy,
            Guarantee guarantee) {
        this.bias = bias;
        this.model = model;
        this.criterion = criterion;
        this.kernels = kernels;
        this.values = values;
        this.policy = policy;
        this.guarantee = guarantee;
        verified = false;
        factored = model.unwrap(FactoredRows.class).orElse(null);
        startValue = model.start().mean(this::value);
        notes = model.unwrap(Assumptions.class).map(Assumptions::notes).orElse(List.of());
    }

    /** The same answer, counting the iterations of an earlier stage and with what was noticed on the way. */
    Solution(Solution last, long earlierIterations, Optional<String> note) {
        this(
                last,
                new Guarantee(
                        last.method(),
                        last.status(),
                        earlierIterations + last.iterations(),
                        last.errorBound(),
                        last.policyLossBound(),
                        last.witness()),
                note,
                false);
    }

    private Solution(Solution last, Guarantee guarantee, Optional<String> note, boolean verified) {
        model = last.model;
        criterion = last.criterion;
        kernels = last.kernels;
        values = last.values;
        bias = last.bias;
        policy = last.policy;
        factored = last.factored;
        startValue = last.startValue;
        this.guarantee = guarantee;
        this.verified = verified;
        notes = Stream.concat(last.notes.stream(), note.stream()).toList();
    }

    /** With the checker's verdict, in place of the witness. */
    Solution checked(Optional<String> objection) {
        return new Solution(this, guarantee.witnessedBy(Witness.NONE), objection, objection.isEmpty());
    }

    Witness witness() {
        return guarantee.witness();
    }

    /** These values as the answer to a reachability problem that they were found for. */
    Solution asSolutionOf(Problem reach) {
        for (double[] step : values) {
            for (int state = 0; state < Math.min(step.length, model.states()); state++) {
                step[state] = criterion.sign()
                        * (reach.criterion.isTarget(state) ? 1 : Math.clamp(signed(step[state]), 0, 1));
            }
        }
        return new Solution(reach, values, policy, guarantee);
    }

    /** The expected value at the model's start. */
    public double value() {
        return startValue;
    }

    /** The value of a state at the first step. */
    public double value(int state) {
        return value(0, state);
    }

    /** The value of a state at a step, counted from 0. An infinite criterion ignores the step. */
    public double value(int step, int state) {
        return signed(values[kept(step)][Objects.checkIndex(state, model.states())]);
    }

    /** A copy of all states' values at the first step. */
    public double[] values() {
        double[] copy = Arrays.copyOf(values[kept(0)], model.states());
        for (int state = 0; state < copy.length; state++) {
            copy[state] = signed(copy[state]);
        }
        return copy;
    }

    /**
     * The value of taking an action and going on as the solution does. It is worked out from the model on each call. Under the average criterion it is relative, as the {@link #bias} is.
     * In continuous time the action is held for one short step of a uniformised chain, so only the order of the values has a meaning.
     *
     * @throws IllegalStateException if the model is closed
     */
    @Override
    public double q(int step, int state, int action) {
        if (criterion.isTarget(state) || criterion.isAvoided(state)) {
            return value(step, state);
        }
        if (criterion.isRobust()) {
            return signed(Robustness.q(
                    model,
                    criterion,
                    step,
                    state,
                    action,
                    values[criterion.horizon().isPresent() ? kept(step) + 1 : 0]));
        }
        return switch (criterion.kind()) {
            case SUM, TOTAL -> model.reward(step, state, action) + criterion.discount() * future(step, state, action);
            case AVERAGE ->
                (model.reward(step, state, action) - value(state))
                                / model.uniformRate().orElse(1)
                        + Lookahead.expect(model, step, state, action, this::bias);
            case UNTIL, REACH -> towardsTarget(step, state, action);
        };
    }

    private double towardsTarget(int step, int state, int action) {
        boolean reach = criterion.kind() == Criterion.Kind.REACH;
        double missed = reach ? 0 : Double.POSITIVE_INFINITY;
        double[] later = values[criterion.horizon().isPresent() ? kept(step) + 1 : 0];
        CompensatedSum sum = new CompensatedSum();
        model.forEachTransition(step, state, action, (next, probability, reward, done) -> {
            if (probability > 0) {
                sum.add(probability
                        * ((reach ? 0 : reward) + (done && !criterion.isTarget(next) ? missed : signed(later[next]))));
            }
        });
        return sum.value();
    }

    /**
     * Under the average criterion, the policy's h with gain + h = r + P·h, or gain = r + Q·h for rates Q. It is 0 where an episode has ended and at the first
     * state of each set that the policy settles in. The error bound does not cover it.
     *
     * @throws IllegalStateException under any other criterion
     */
    public double bias(int state) {
        if (!criterion.isAverage()) {
            throw new IllegalStateException("Only the average criterion has a bias");
        }
        return signed(bias[Objects.checkIndex(state, model.states())])
                / model.uniformRate().orElse(1);
    }

    private double future(int step, int state, int action) {
        double[] next = values[criterion.horizon().isPresent() ? kept(step) + 1 : 0];
        if (factored == null) {
            return Lookahead.expect(model, step, state, action, successor -> signed(next[successor]));
        }
        FactoredRows rows = factored;
        return signed(expectations
                .computeIfAbsent(kept(step), kept -> rows.expectations(kept, next))
                .of(state, action));
    }

    private int kept(int step) {
        if (criterion.horizon().isEmpty()) {
            return 0;
        }
        if (step < 0 || step >= steps()) {
            throw new IndexOutOfBoundsException("Step " + step + " is not among the " + steps() + " that were kept");
        }
        return step;
    }

    /** Adding 0.0 turns −0 into 0. */
    private double signed(double value) {
        return criterion.sign() * value + 0.0;
    }

    /** The number of states. */
    public int states() {
        return model.states();
    }

    /** How many steps have values: the horizon, or 1 for an infinite criterion or when only the first was kept. */
    public int steps() {
        return Math.max(1, values.length - 1);
    }

    /** The policy found, or the one evaluated. That one is not copied, so an agent's goes on changing. */
    public Policy policy() {
        return policy;
    }

    /** No value, at any state or step, is further than this from the true one. Rounding is allowed for. */
    public double errorBound() {
        return guarantee.errorBound();
    }

    /** The policy's true value is within this of the optimal value, from any state. */
    public double policyLossBound() {
        return guarantee.policyLossBound();
    }

    /** What the numbers do not show: that the bound is for a discretised model, or that a declaration was wrong. */
    public List<String> notes() {
        return notes;
    }

    /** Whether the error bound is within the tolerance. */
    public boolean converged() {
        return status() == Status.CONVERGED;
    }

    /**
     * Whether the separate checker has confirmed the error bound and, unless the policy was given, its loss bound. It runs
     * {@linkplain SolveOptions#withVerification on request}, and any objection is among the {@link #notes}.
     */
    public boolean verified() {
        return verified;
    }

    /** Why the planner stopped. */
    public Status status() {
        return guarantee.status();
    }

    /** The number of iterations: certifying sweeps, steps of backward induction, or finite-horizon evaluations. */
    public long iterations() {
        return guarantee.iterations();
    }

    /** The method that ran. */
    public Method method() {
        return guarantee.method();
    }

    /** The kernels that ran: never {@link Kernels#AUTO}. */
    public Kernels kernels() {
        return kernels;
    }

    /** What the values measure. */
    public Criterion criterion() {
        return criterion;
    }

    @Override
    public String toString() {
        return value() + " +/- " + errorBound() + " (" + status() + ", " + iterations() + " iterations)";
    }
}
