package org.bellvec.planning;

import java.util.ArrayList;
import java.util.List;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.RemoteOperator;
import org.bellvec.backup.Sweeper;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;
import org.bellvec.storage.RowSource;
import org.jspecify.annotations.Nullable;

/** A checked model, criterion and options, with the threads of one call. Inside it, every criterion is maximised. */
final class Problem implements AutoCloseable {
    /** Leaves room to add and subtract values and bounds without overflow. */
    static final double LARGEST_VALUE = 1e300;

    private static final long LEAST_SPARE_BYTES = 512 << 20;

    final Model model;
    final Criterion criterion;
    final SolveOptions options;
    final Sweeper sweeper;
    /** Whether the states are numbered so that values flow from low to high, as in a {@link Reordering}. */
    boolean inFlowOrder;

    /** Whether an optimal sweep has yet read a value other than 0. */
    boolean leftZero;

    private final List<Runnable> closers = new ArrayList<>();
    private @Nullable Elimination elimination;
    private final @Nullable Model packedCopy;
    private final Operator[] operators;

    Problem(Model model, Criterion criterion, SolveOptions options) {
        requireFits(model, criterion);
        this.model = model;
        this.criterion = criterion;
        this.options = options;
        if (options.method() == Method.BACKWARD_INDUCTION && criterion.horizon().isEmpty()) {
            throw new IllegalArgumentException("Backward induction needs a finite horizon");
        }
        requireVectors(3);
        boolean hasOperator = model.unwrap(OperatorSource.class).isPresent();
        packedCopy = hasOperator ? null : ModelBuilder.copyOf(model, ModelOptions.defaults());
        OperatorSource source = (packedCopy == null ? model : packedCopy)
                .unwrap(OperatorSource.class)
                .orElseThrow();
        operators = new Operator[model.steps().isPresent() ? horizon() : 1];
        long work = 0;
        for (int step = 0; step < operators.length; step++) {
            operators[step] = source.operator(step);
            work = Math.max(work, operators[step].work());
        }
        if (operators[0] instanceof RemoteOperator && !criterion.isDiscountedOrFinite()) {
            throw new IllegalArgumentException("A cluster plans under a discount or a horizon, not for " + criterion);
        }
        requireNoOverflow();
        sweeper = new Sweeper(model.states(), work, options.threads(), options.kernels());
    }

    static void requireFits(Model model, Criterion criterion) {
        requireCovers("model", model.steps().orElse(0), criterion);
        if (criterion.lastTarget() >= model.states()) {
            throw new IllegalArgumentException(
                    "The target " + criterion.lastTarget() + " is not among the model's " + model.states() + " states");
        }
        if (model.holdsCosts() && !criterion.minimizes() && criterion.kind() != Criterion.Kind.REACH) {
            throw new IllegalArgumentException("The model holds costs, so its criterion must be minimised");
        }
        double[] terminalValues = criterion.terminalValues();
        if (terminalValues == null) {
            return;
        }
        requireOnePerState(terminalValues, "terminal values", model);
        for (int state = 0; model.steps().isEmpty() && state < terminalValues.length; state++) {
            if (terminalValues[state] != 0 && model.actionCount(0, state) == 0) {
                throw new IllegalArgumentException(
                        "State '" + model.stateLabels().name(state)
                                + "' has no actions, so it ends the episode and its terminal value must be 0");
            }
        }
    }

    static void requireDiagnosable(Model model, Criterion criterion) {
        if (!criterion.isDiscountedOrFinite()) {
            throw new IllegalArgumentException(
                    "Diagnostics need a discounted criterion or a finite horizon, not " + criterion);
        }
        requireFits(model, criterion);
        RowSource.checkIfForeign(model, ModelOptions.defaults());
    }

    void requireFits(Policy policy) {
        requireCovers("policy", policy.steps().orElse(0), criterion);
    }

    /** A count of 0 stands for any number of steps. */
    static void requireCovers(String subject, int steps, Criterion criterion) {
        if (steps > 0 && criterion.horizon().orElse(Integer.MAX_VALUE) > steps) {
            throw new IllegalArgumentException("The " + subject + " differs by step and covers " + steps
                    + (steps == 1 ? " step" : " steps") + ", so it needs a horizon of at most " + steps);
        }
    }

    private static void requireOnePerState(double[] values, String what, Model model) {
        if (values.length != model.states()) {
            throw new IllegalArgumentException(
                    "There are " + values.length + " " + what + " for " + model.states() + " states");
        }
    }

    private void requireNoOverflow() {
        double steps = !criterion.isDiscountedOrFinite()
                ? 1
                : Math.min(1 / (1 - discount()), criterion.horizon().isPresent() ? horizon() : Double.MAX_VALUE);
        for (Operator operator : operators) {
            if (!(operator.facts().largestReward() * steps <= LARGEST_VALUE)) {
                throw new IllegalArgumentException("With rewards as large as "
                        + operator.facts().largestReward() + ", values could pass 1e300. Scale the rewards down");
            }
        }
    }

    int states() {
        return model.states();
    }

    int horizon() {
        return criterion.horizon().orElseThrow();
    }

    double discount() {
        return criterion.discount();
    }

    Operator operator(int step) {
        return operators[operators.length == 1 ? 0 : step];
    }

    /** Margins carry over from sweep to sweep only if all sweep the same rows. */
    @Nullable
    Elimination elimination() {
        if (elimination == null && operators.length == 1 && operators[0].rowShare() > 0.5) {
            elimination = new Elimination(this);
        }
        return elimination;
    }

    /**
     * The bytes that copies and Krylov vectors may each take: what is left of 13 a transition, or a fixed allowance. It
     * depends on the model alone, so that every machine makes the same choices.
     */
    long spareBytes() {
        ModelSummary summary = summary();
        return Math.max(
                LEAST_SPARE_BYTES,
                13 * Math.min(summary.transitions(), operator(0).work()) - summary.bytes());
    }

    ModelSummary summary() {
        return (packedCopy == null ? model : packedCopy).summary();
    }

    void onClose(Runnable closer) {
        closers.add(closer);
    }

    Sweep newSweep() {
        return new Sweep(discount(), criterion.sign());
    }

    /** Refuses at once if the heap cannot hold this many arrays of a double per state. */
    void requireVectors(double count) {
        Memory.requireHeap("The solution", count * (Double.BYTES * (double) Block.padded(states()) + 24));
    }

    double[] newValues() {
        return new double[Block.padded(states())];
    }

    int[] newSlots() {
        return new int[Block.padded(states())];
    }

    /** The user's values, padded and with the planner's sign; zeros if there are none. */
    double[] importValues(double @Nullable [] given, String what) {
        double[] values = newValues();
        if (given != null) {
            requireOnePerState(given, what, model);
            for (int state = 0; state < given.length; state++) {
                if (Math.abs(given[state]) > LARGEST_VALUE) {
                    throw new IllegalArgumentException("The " + what + " include " + given[state] + ", past 1e300");
                }
                values[state] = criterion.sign() * given[state];
            }
        }
        return values;
    }

    /** Adds to the value of every state that is not terminal. */
    void shift(double[] values, double amount) {
        for (int state = 0; state < states(); state++) {
            values[state] += model.actionCount(0, state) == 0 ? 0 : amount;
        }
    }

    /** The lowest state with the highest value. Values spread out from there. */
    int bestState(double[] values) {
        int best = 0;
        for (int state = 0; state < states(); state++) {
            best = values[state] > values[best] ? state : best;
        }
        return best;
    }

    double largest(double[] values) {
        return sweeper.measure(values, values).largestValue();
    }

    /** Turns slots into the actions that they stand for, in place. */
    int[] toActions(int step, int[] slots) {
        if (!operator(step).slotsAreActions()) {
            for (int state = 0; state < states(); state++) {
                slots[state] = slots[state] < 0 ? Policy.NO_ACTION : model.action(step, state, slots[state]);
            }
        }
        return slots;
    }

    static boolean interrupted() {
        return Thread.currentThread().isInterrupted();
    }

    @Override
    public void close() {
        sweeper.close();
        closers.forEach(Runnable::run);
        if (packedCopy != null) {
            packedCopy.close();
        }
    }
}
