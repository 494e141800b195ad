package org.bellvec.storage;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.bellvec.backup.Operator;
import org.bellvec.model.IntervalVisitor;
import org.bellvec.model.Intervals;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.packed.ActionSets;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.Memory;

/** A model whose probabilities lie in intervals. It keeps them beside its packed centre. */
public final class IntervalModel extends FramedModel implements Intervals {
    private final IntervalTable table;
    private final PackedModel centre;

    /** By step and state, and one more. */
    private final int[] firstRow;

    private final IntArrayList firstOutcome = IntArrayList.of(0);

    /** Refuses a row whose intervals admit no distribution. */
    public IntervalModel(Frame frame, OptionalInt steps, IntervalTable table, ModelOptions options) {
        super(frame);
        this.table = table;
        long places = (long) steps.orElse(1) * states() + 1;
        if (places > Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException(
                    "An interval model cannot have " + (places - 1) + " states over all its steps");
        }
        Memory.requireHeap("An interval model of " + states() + " states", 4.0 * (double) places);
        firstRow = new int[(int) places];
        IntArrayList actions = new IntArrayList();
        table.sort((step, state, action, _, to) -> {
            firstRow[step * states() + state + 1]++;
            actions.add(action);
            firstOutcome.add(to);
        });
        for (int place = 1; place < firstRow.length; place++) {
            firstRow[place] += firstRow[place - 1];
        }
        for (int step = 0; step < steps.orElse(0); step++) {
            if (firstRow[step * states()] == firstRow[(step + 1) * states()]) {
                throw new IllegalArgumentException("Step " + (step + 1) + " (counted from 1) has no transitions");
            }
        }
        RowSource rows = (step, state, feed) -> {
            int place = step * states() + state;
            for (int row = firstRow[place]; row < firstRow[place + 1]; row++) {
                int action = actions.getInt(row);
                feed.row(state, action).declared();
                listCentre(
                        row,
                        options.rowSumTolerance(),
                        feed,
                        fault -> frame.invalid(steps.isEmpty() ? -1 : step, state, action, fault));
            }
        };
        centre = PackedModel.of(frame, steps, rows, options);
    }

    private void listCentre(
            int row, double tolerance, TransitionVisitor visitor, Function<String, InvalidModelException> invalid) {
        CompensatedSum lowers = new CompensatedSum();
        CompensatedSum uppers = new CompensatedSum();
        visit(row, (_, lower, upper, _, _) -> {
            lowers.add(lower);
            uppers.add(upper);
        });
        double least = lowers.value();
        double most = uppers.value();
        int length = firstOutcome.getInt(row + 1) - firstOutcome.getInt(row);
        if (least > 1 && !Distributions.sumsToOne(least, length, tolerance)) {
            throw invalid.apply("the lower bounds sum to " + digits(least) + ", above 1, so no distribution fits them");
        }
        if (most < 1 && !Distributions.sumsToOne(most, length, tolerance)) {
            throw invalid.apply("the upper bounds sum to " + digits(most) + ", below 1, so no distribution fits them");
        }
        double share =
                most > 1 && Distributions.leavesNothing(least) ? 0 : most <= 1 ? 1 : (1 - least) / (most - least);
        visit(
                row,
                (next, lower, upper, reward, done) ->
                        visitor.visit(next, lower + share * (upper - lower), reward, done));
    }

    private static String digits(double sum) {
        return BigDecimal.valueOf(sum)
                .round(new MathContext(15))
                .stripTrailingZeros()
                .toPlainString();
    }

    private void visit(int row, IntervalVisitor visitor) {
        table.visit(firstOutcome.getInt(row), firstOutcome.getInt(row + 1), visitor);
    }

    @Override
    public void forEachInterval(int step, int state, int action, IntervalVisitor visitor) {
        int slot = slot(step, state, action);
        visit(firstRow[(steps().isEmpty() ? 0 : step) * states() + state] + slot, visitor);
    }

    @Override
    public ActionSets actionSets(int step) {
        return centre.actionSets(step);
    }

    @Override
    public OptionalInt steps() {
        return centre.steps();
    }

    @Override
    public Operator operator(int step) {
        return centre.operator(step);
    }

    @Override
    public double reward(int step, int state, int action) {
        return centre.reward(step, state, action);
    }

    @Override
    public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
        centre.forEachTransition(step, state, action, visitor);
    }

    @Override
    public void sample(int step, int state, int action, RandomGenerator random, Outcome outcome) {
        centre.sample(step, state, action, random, outcome);
    }

    @Override
    public ModelSummary summary() {
        ModelSummary own = centre.summary();
        return ModelSummary.of(
                own.pairs(),
                own.transitions(),
                own.bytes() + table.bytes(),
                own.lowestReward(),
                own.highestReward(),
                own.largestRescale(),
                own.canEnd());
    }

    @Override
    public void close() {
        centre.close();
    }
}
