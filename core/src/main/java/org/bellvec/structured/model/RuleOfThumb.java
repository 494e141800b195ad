package org.bellvec.structured.model;

import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Memory;
import org.bellvec.structured.batch.Batch;
import org.bellvec.structured.batch.Columns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.UnexpectedRead;
import org.bellvec.structured.survey.Diagnosis;

/** Turns the formulas of a named policy into a table of allowed actions. */
final class RuleOfThumb {
    private final Statement statement;
    private final Pairs pairs;
    private final String name;
    private final Map<Axis, Rule> formulas;
    private final Batch batch;
    private final double[] values = new double[Columns.ROWS];
    private final int[] cells = new int[Columns.ROWS];
    private final double[] shares = new double[Columns.ROWS];

    private RuleOfThumb(Statement statement, String name) {
        this.statement = statement;
        this.name = name;
        pairs = statement.pairs();
        formulas = Objects.requireNonNull(pairs.definition.policies.get(name));
        batch = new Batch(pairs, Columns.ROWS);
    }

    static Policy of(Statement statement, String name) {
        // What the formulas are known to read grows here.
        synchronized (statement.pairs().definition) {
            while (true) {
                try {
                    return new RuleOfThumb(statement, name).tabulate();
                } catch (UnexpectedRead read) {
                    read.learn();
                }
            }
        }
    }

    private Policy tabulate() {
        int[] first = actionsAt(0);
        Definition definition = pairs.definition;
        if (definition.step == null || !definition.scopeOf(formulas.values()).contains(definition.step)) {
            IntStream.range(1, definition.steps()).forEach(step -> requireAllowed(step, first));
            return Policy.of(first);
        }
        Memory.requireHeap("The policy", 2.0 * Integer.BYTES * definition.steps() * first.length);
        return Policy.of(
                IntStream.range(0, definition.steps()).mapToObj(this::actionsAt).toArray(int[][]::new));
    }

    private int[] actionsAt(int step) {
        Interrupted.check();
        int[] actions = new int[pairs.states.size()];
        for (int state = 0; state < actions.length; state += batch.size()) {
            batch.clear();
            batch.step = step;
            batch.rows.cut(0, state, Math.min(Columns.ROWS, actions.length - state), 0);
            for (Axis part : pairs.actions.axes()) {
                add(part, state, actions);
            }
        }
        requireAllowed(step, actions);
        return actions;
    }

    private void add(Axis part, int first, int[] actions) {
        Rule rule = Objects.requireNonNull(formulas.get(part));
        batch.evaluate(rule, values);
        part.domain().locate(values, batch.size(), cells, shares);
        int stride = pairs.actions.stride(part);
        for (int row = 0; row < batch.size(); row++) {
            if (statement.allowed().isTerminal(first + row)) {
                actions[first + row] = Policy.NO_ACTION;
            } else if (Double.isNaN(shares[row])) {
                throw new Diagnosis(pairs, 0, batch.step, first + row, -1).ofPlace(rule, part.domain());
            } else {
                actions[first + row] += stride * (cells[row] + (shares[row] > 0.5 ? 1 : 0));
            }
        }
    }

    private void requireAllowed(int step, int[] actions) {
        for (int state = 0; state < actions.length; state++) {
            if (actions[state] != Policy.NO_ACTION && statement.allowed().slot(step, state, actions[state]) < 0) {
                throw new Diagnosis(pairs, 0, step, state, actions[state])
                        .fault("", "the policy '" + name + "' takes this action, which is not allowed");
            }
        }
    }
}
