package org.bellvec.structured.expectation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Index;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;

/**
 * The expected reward of a pair, as a sum of terms. A term with shocks is averaged once for each point of what else it reads. One
 * that has no more values than there are states is remembered. Any other is worked out whenever it is needed.
 */
public final class Rewards {
    @FunctionalInterface
    private interface Term {
        void evaluate(Batch batch, double[] out);
    }

    private final List<Term> terms = new ArrayList<>();
    private final List<Axis> averagedAt = new ArrayList<>();
    private double largestRescale;
    private double spread;

    /** What some points of a term showed: how far their shocks' laws were rescaled, and the range of what was paid. */
    private static final class Seen {
        double rescale;
        double lowest = Double.POSITIVE_INFINITY;
        double highest = Double.NEGATIVE_INFINITY;

        void pay(double paid) {
            if (Double.isFinite(paid)) {
                lowest = paid < lowest ? paid : lowest;
                highest = paid > highest ? paid : highest;
            }
        }
    }

    public Rewards(Pairs pairs, Tasks tasks, double tolerance) {
        for (Rule rule : pairs.definition.rewards) {
            List<Axis> inputs = Outcomes.inputsOf(pairs.definition, List.of(rule));
            Term term = (batch, out) -> batch.evaluate(rule, out);
            boolean isTable = false;
            if (!rule.shocks().isEmpty()) {
                term = averaged(pairs, tasks, rule, inputs, tolerance);
                isTable = inputs.stream().allMatch(Axis::isGiven);
                averagedAt.addAll(inputs);
            }
            List<Axis> given = Outcomes.inOrder(givenBehind(pairs.definition, inputs));
            boolean isSmall = Space.count(given) <= Math.max(pairs.states.size(), pairs.actions.size());
            terms.add(isSmall && !isTable ? remembered(pairs, tasks, term, actionsFirst(given)) : term);
        }
    }

    private static Stream<Axis> givenBehind(Definition definition, List<Axis> inputs) {
        return inputs.stream()
                .flatMap(input -> input.isGiven()
                        ? Stream.of(input)
                        : givenBehind(definition, definition.ruleOf(input).inputs()));
    }

    /** A state's actions are then side by side in a table. */
    private static Space actionsFirst(List<Axis> inputs) {
        return new Space(inputs.stream()
                .sorted(Comparator.comparing(input -> input.kind != Axis.Kind.ACTION))
                .toList());
    }

    private Term averaged(Pairs pairs, Tasks tasks, Rule rule, List<Axis> inputs, double tolerance) {
        Sharing.requireRoom(pairs, "The expectation of " + rule.name, inputs, rule.shocks());
        Space space = actionsFirst(inputs);
        double[] table = new double[space.size()];
        List<Seen> parts = tasks.map(
                "Averaging",
                space.size(),
                Space.count(rule.shocks()),
                () -> new Outcomes(pairs.definition, List.of(rule), space, tolerance, Columns.ROWS),
                (outcomes, from, to) -> {
                    double[] paid = new double[Columns.ROWS];
                    Seen seen = new Seen();
                    for (int point = from; point < to; point++) {
                        table[point] = outcomes.moveTo(point) == null ? mean(rule, outcomes, paid, seen) : Double.NaN;
                    }
                    seen.rescale = outcomes.largestRescale();
                    return seen;
                });
        Seen all = new Seen();
        for (Seen part : parts) {
            largestRescale = Math.max(largestRescale, part.rescale);
            all.pay(part.lowest);
            all.pay(part.highest);
        }
        spread += Math.max(0, all.highest - all.lowest);
        return lookUp(pairs, space, table);
    }

    private static double mean(Rule rule, Outcomes outcomes, double[] paid, Seen seen) {
        CompensatedSum sum = new CompensatedSum();
        for (int rows = outcomes.next(); rows > 0; rows = outcomes.next()) {
            if (outcomes.columns.attempt(rule, 0, rows, paid) != null) {
                return Double.NaN;
            }
            for (int row = 0; row < rows; row++) {
                sum.add(outcomes.probabilities[row] * paid[row]);
                seen.pay(paid[row]);
            }
        }
        return sum.value();
    }

    private static Term remembered(Pairs pairs, Tasks tasks, Term term, Space space) {
        pairs.take("The problem", (double) Double.BYTES * space.size());
        double[] table = new double[space.size()];
        boolean isByState = space.axes().equals(pairs.states.axes());
        int[] states = isByState ? new int[0] : space.offsets(pairs.states::stride);
        int[] actions = isByState ? new int[0] : space.offsets(pairs.actions::stride);
        tasks.map("Averaging", space.size(), 4, () -> new Batch(pairs, Columns.ROWS), (batch, from, to) -> {
            double[] paid = new double[Columns.ROWS];
            for (int point = from; point < to; point += batch.size()) {
                int count = Math.min(to - point, Columns.ROWS);
                batch.clear();
                if (isByState) {
                    batch.rows.cut(0, point, count, 0);
                } else {
                    fillWithPoints(batch, states, actions, point, point + count);
                }
                term.evaluate(batch, paid);
                System.arraycopy(paid, 0, table, point, count);
            }
            return to;
        });
        return lookUp(pairs, space, table);
    }

    private static void fillWithPoints(Batch batch, int[] states, int[] actions, int from, int to) {
        for (int point = from; point < to; point++) {
            batch.add(states[point], actions[point]);
        }
    }

    private static Term lookUp(Pairs pairs, Space space, double[] table) {
        Index index = new Index(pairs, space, Map.of());
        return (batch, out) -> batch.read(index, table, out);
    }

    /** Writes each pair's reward, which is not finite where a formula fails. */
    public void evaluate(Batch batch, double[] out, double[] scratch) {
        int size = batch.size();
        if (terms.isEmpty()) {
            Arrays.fill(out, 0, size, 0);
        }
        for (int term = 0; term < terms.size(); term++) {
            terms.get(term).evaluate(batch, term == 0 ? out : scratch);
            if (term > 0) {
                add(scratch, size, out);
            }
        }
    }

    private static void add(double[] term, int size, double[] sum) {
        for (int row = 0; row < size; row++) {
            sum[row] += term[row];
        }
    }

    /** Bounds the distance between a pair's expected reward and what its shocks can make it pay. */
    public double spread() {
        return spread;
    }

    public double largestRescale() {
        return largestRescale;
    }

    /** Whether a term is averaged at this variable's points, and so sees a value between two as those two. */
    public boolean isAveragedAt(Axis variable) {
        return averagedAt.contains(variable);
    }
}
