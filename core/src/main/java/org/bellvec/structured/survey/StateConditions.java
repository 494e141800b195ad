package org.bellvec.structured.survey;

import java.util.BitSet;
import java.util.function.BiFunction;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.batch.Tasks;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.definition.States;

/** Asks the conditions that read the state alone. */
public final class StateConditions {
    private StateConditions() {}

    /** As with &&, a condition counts only where the earlier ones hold. */
    public static States possible(Definition definition, MemoryBudget budget, Tasks tasks) {
        Space box = new Space(definition.ofKind(Axis.Kind.STATE));
        if (definition.possibility.isEmpty()) {
            return new States(box);
        }
        budget.require(box.size() / 4.0);
        Memory.requireHeap("The possible states", box.size() / 2.0);
        long[] words = new long[Math.ceilDiv(box.size(), Long.SIZE)];
        int chunks = Math.ceilDiv(box.size(), Columns.ROWS);
        tasks.map(
                "Checking", chunks, Columns.ROWS, () -> new Columns(definition, Columns.ROWS), (columns, from, to) -> {
                    for (int chunk = from; chunk < to; chunk++) {
                        int first = chunk * Columns.ROWS;
                        int rows = Math.min(Columns.ROWS, box.size() - first);
                        columns.fill(box, first, rows);
                        BitSet held = new BitSet();
                        held.set(0, rows);
                        definition.possibility.forEach(rule -> sift(
                                rule,
                                columns,
                                held,
                                (row, cause) -> new IllegalArgumentException(
                                        "State (" + box.describe(first + row) + "): " + cause)));
                        long[] own = held.toLongArray();
                        System.arraycopy(own, 0, words, first / Long.SIZE, own.length);
                    }
                    return to;
                });
        BitSet cells = BitSet.valueOf(words);
        if (cells.isEmpty()) {
            throw new IllegalArgumentException("No state is possible(...)");
        }
        return States.of(box, cells);
    }

    /** The states in which a condition holds. */
    public static BitSet members(Pairs pairs, Rule rule) {
        BitSet members = new BitSet();
        Batch batch = new Batch(pairs, Columns.ROWS);
        for (int state = 0; state < pairs.states.size(); state += batch.size()) {
            int first = state;
            batch.clear();
            batch.rows.cut(0, first, Math.min(Columns.ROWS, pairs.states.size() - first), 0);
            batch.fillInputs(rule);
            BitSet held = new BitSet();
            held.set(0, batch.size());
            sift(
                    rule,
                    batch.columns,
                    held,
                    (row, cause) -> new Diagnosis(pairs, 0, 0, first + row, -1).fault("", cause));
            held.stream().forEach(row -> members.set(first + row));
        }
        return members;
    }

    /** Clears the rows in which the condition does not hold. */
    private static void sift(
            Rule rule, Columns columns, BitSet rows, BiFunction<Integer, String, RuntimeException> fault) {
        for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row)) {
            int end = rows.nextClearBit(row);
            int fails = columns.skip(rule, row, end, true);
            int holds = columns.skip(rule, fails, end, false);
            if (holds == row) {
                Throwable thrown = columns.attempt(rule, row, row + 1, new double[row + 1]);
                RuntimeException failure = fault.apply(
                        row,
                        rule.name
                                + (thrown == null
                                        ? " does not always give the same result"
                                        : " throws " + thrown + Rule.lineOf(thrown)));
                failure.initCause(thrown);
                throw failure;
            }
            rows.clear(fails, holds);
            row = holds;
        }
    }
}
