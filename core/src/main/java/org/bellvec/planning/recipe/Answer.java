package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.bellvec.backup.Assumptions;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Method;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Status;
import org.bellvec.runtime.Meter;
import org.bellvec.solver.driver.Resources;
import org.bellvec.verify.Witness;

/** What a recipe returns, and a {@link Solution} shows. */
public final class Answer {
    public final Model model;

    /** With the planner's sign. A finite horizon has one array more than it keeps steps. */
    public final double[][] signedValues;

    public final double[] bias;
    public final List<String> notes;
    public final boolean verified;

    /** All the work of the call, up to this answer. */
    public final List<Meter.Reading> work;

    private final Query criterion;
    private final Kernels kernels;
    private final Policy policy;
    private final Guarantee guarantee;
    private final double startValue;

    Answer(Problem problem, double[][] values, Policy policy, Guarantee guarantee) {
        this(problem, values, new double[0], policy, guarantee);
    }

    Answer(Problem problem, double[][] values, double[] bias, Policy policy, Guarantee guarantee) {
        this(problem.model, problem.criterion, problem.driver.resources(), values, bias, policy, guarantee);
    }

    Answer(
            Model model,
            Query criterion,
            Resources resources,
            double[][] values,
            double[] bias,
            Policy policy,
            Guarantee guarantee) {
        this.model = model;
        this.criterion = criterion;
        kernels = Sweeper.inUse(resources.kernels());
        work = resources.meter().readings();
        this.bias = bias;
        this.policy = policy;
        this.guarantee = guarantee;
        signedValues = values;
        verified = false;
        startValue = model.start().mean(this::value);
        notes = model.unwrap(Assumptions.class).map(Assumptions::notes).orElse(List.of());
    }

    /** The same answer, counting the iterations of an earlier stage and with what was noticed on the way. */
    Answer(Answer last, long earlierIterations, Optional<String> note) {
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

    private Answer(Answer last, Guarantee guarantee, Optional<String> note, boolean verified) {
        model = last.model;
        criterion = last.criterion;
        kernels = last.kernels;
        work = last.work;
        signedValues = last.signedValues;
        bias = last.bias;
        policy = last.policy;
        startValue = last.startValue;
        this.guarantee = guarantee;
        this.verified = verified;
        notes = Stream.concat(last.notes.stream(), note.stream()).toList();
    }

    /** With the checker's verdict, in place of the witness. */
    public Answer checked(Optional<String> objection) {
        return new Answer(this, guarantee.witnessedBy(Witness.NONE), objection, objection.isEmpty());
    }

    /** Its guarantee in other terms, in which the values have this size and these bounds. A limit or an interrupt still shows. */
    Guarantee restated(Settings options, double size, double error, double policyLoss) {
        Status status = status() == Status.INTERRUPTED || status() == Status.ITERATION_LIMIT
                ? status()
                : error <= options.tolerance(Math.max(0, size - error)) ? Status.CONVERGED : Status.PRECISION_LIMIT;
        return new Guarantee(method(), status, iterations(), error, policyLoss);
    }

    /** These values as the answer to a reachability problem that they were found for. */
    Answer asSolutionOf(Problem reach) {
        // A solve that was stopped early may know less than that a probability is from 0 to 1.
        boolean unknown = errorBound() > 0.5;
        for (double[] step : signedValues) {
            for (int state = 0; state < Math.min(step.length, model.states()); state++) {
                double probability = unknown ? 0.5 : Math.clamp(signed(step[state]), 0, 1);
                step[state] = criterion.sign() * (reach.criterion.isTarget(state) ? 1 : probability);
            }
        }
        double error = unknown ? 0.5 + 8 * Rounding.ROUNDOFF : errorBound();
        return new Answer(
                reach,
                signedValues,
                policy,
                new Guarantee(method(), status(), iterations(), error, Math.min(1, policyLossBound()), witness()));
    }

    public double value() {
        return startValue;
    }

    public double value(int state) {
        return value(0, state);
    }

    public double value(int step, int state) {
        return signed(signedValues[kept(step)][Objects.checkIndex(state, model.states())]);
    }

    /** A copy of those at the first step. */
    public double[] values() {
        return values(0);
    }

    public double[] values(int step) {
        double[] copy = Arrays.copyOf(signedValues[kept(step)], model.states());
        for (int state = 0; state < copy.length; state++) {
            copy[state] = signed(copy[state]);
        }
        return copy;
    }

    public int kept(int step) {
        if (criterion.horizon().isEmpty()) {
            return 0;
        }
        if (step < 0 || step >= steps()) {
            throw new IndexOutOfBoundsException("Step " + step + " is not among the " + steps() + " that were kept");
        }
        return step;
    }

    /** Adding 0.0 turns −0 into 0. */
    public double signed(double value) {
        return criterion.sign() * value + 0.0;
    }

    public int steps() {
        return Math.max(1, signedValues.length - 1);
    }

    public Query criterion() {
        return criterion;
    }

    public Kernels kernels() {
        return kernels;
    }

    public Policy policy() {
        return policy;
    }

    public Method method() {
        return guarantee.method();
    }

    public Status status() {
        return guarantee.status();
    }

    public long iterations() {
        return guarantee.iterations();
    }

    public double errorBound() {
        return guarantee.errorBound();
    }

    public double policyLossBound() {
        return guarantee.policyLossBound();
    }

    public Witness witness() {
        return guarantee.witness();
    }

    public boolean converged() {
        return status() == Status.CONVERGED;
    }
}
