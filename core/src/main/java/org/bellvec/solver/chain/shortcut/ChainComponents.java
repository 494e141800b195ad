package org.bellvec.solver.chain.shortcut;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.graph.Components;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.model.ModelSummary;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;

/** The rows of a {@link TopologicalEvaluation}, and its walk over their components. Only rows that have changed are loaded again. */
final class ChainComponents {
    private static final int CHUNK = 1024;
    /** The Gauss–Seidel passes that the components on cycles may take, as passes over all states. */
    private static final int MOST_PASSES = 16;

    private static final int BYTES_PER_STATE = 64;

    private final Bellman bellman;
    private final PlainRows[] chunks;
    private final int[] loaded;
    private final Graph chain;
    private final PlainRows onCycle;
    /** Whether the search numbers the states backwards. */
    private boolean mirrored;

    ChainComponents(Bellman bellman) {
        this.bellman = bellman;
        chunks = new PlainRows[Math.ceilDiv(bellman.states(), CHUNK)];
        Arrays.setAll(chunks, _ -> new PlainRows(bellman, null));
        loaded = new int[bellman.states()];
        onCycle = new PlainRows(bellman, null);
        chain = new Graph(IntStream.rangeClosed(0, bellman.states()).toArray(), 0) {
            @Override
            public Row read(int node, Row row) {
                int state = mirror(node);
                PlainRows rows = chunks[state / CHUNK];
                row.clear();
                for (int cell = rows.firstCell(state % CHUNK); cell != rows.firstCell(state % CHUNK + 1); cell++) {
                    row.add(mirror(rows.successor(cell)), 1, 0);
                }
                return row;
            }
        };
    }

    private int mirror(int number) {
        return mirrored ? loaded.length - 1 - number : number;
    }

    /** A search that starts where the chain is heading finds most successors done, and so stays in cache. */
    private boolean headsUpwards() {
        long distance = 0;
        for (int chunk = 0; chunk < chunks.length; chunk++) {
            PlainRows rows = chunks[chunk];
            for (int cell = 0; cell != rows.firstCell(1); cell++) {
                distance += rows.successor(cell) - chunk * CHUNK;
            }
        }
        return distance > 0;
    }

    static boolean fits(Bellman bellman) {
        ModelSummary summary = bellman.model().summary();
        double row = (double) summary.transitions() / (double) Math.max(1, summary.pairs());
        return (BYTES_PER_STATE + 24 * row) * bellman.states() <= (double) bellman.spareBytes();
    }

    /** Writes the policy's values to within about the change given, unless its cycles are too large or slow for that. */
    boolean evaluate(int[] slots, double[] values, double change, Budget budget) {
        bellman.team().run(chunks.length, (chunk, _) -> load(chunk, slots));
        budget.charge(Cost.LISTED
                * Arrays.stream(chunks)
                        .mapToDouble(rows -> rows.size() + rows.cells())
                        .sum());
        mirrored = headsUpwards();
        Components components = new Components(chain, _ -> true);
        long onCycles = 1;
        for (int component = 0; component < components.count(); component++) {
            onCycles += components.size(component) > 1 ? components.size(component) : 0;
        }
        if (2 * onCycles > bellman.states()) {
            return false;
        }
        long passes = MOST_PASSES * (bellman.states() / onCycles);
        for (int component = 0; component < components.count(); component++) {
            if (components.size(component) == 1) {
                int state = mirror(components.member(component, 0));
                values[state] = chunks[state / CHUNK].value(state % CHUNK, values);
            } else if (!iterate(components.members(component), values, change, passes, budget)) {
                return false;
            }
        }
        return true;
    }

    private boolean iterate(int[] states, double[] values, double change, long passes, Budget budget) {
        onCycle.clear();
        for (int i = 0; i < states.length; i++) {
            states[i] = mirror(states[i]);
            onCycle.add(states[i], loaded[states[i]]);
        }
        for (long pass = 0; pass < passes && !budget.isSpent(); pass++) {
            budget.charge(Cost.INDEXED * onCycle.cells());
            if (!moves(states, values, change)) {
                return true;
            }
        }
        return false;
    }

    private boolean moves(int[] states, double[] values, double change) {
        boolean moved = false;
        for (int i = 0; i < states.length; i++) {
            double value = onCycle.value(i, values);
            moved |= Math.abs(value - values[states[i]]) > change;
            values[states[i]] = value;
        }
        return moved;
    }

    private void load(int chunk, int[] slots) {
        int from = chunk * CHUNK;
        int to = Math.min(from + CHUNK, loaded.length);
        if (chunks[chunk].size() == 0 || !Arrays.equals(loaded, from, to, slots, from, to)) {
            chunks[chunk].clear();
            for (int state = from; state < to; state++) {
                loaded[state] = slots[state];
                chunks[chunk].add(state, slots[state]);
            }
        }
    }
}
