package org.bellvec.solver.occupancy;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Row;
import org.bellvec.model.StartDistribution;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.Meter;

/** A copy of the chain that a policy makes of the states that it can reach. They are numbered in the order that it reaches them. */
final class ReachedChain extends Graph {
    private final Rows rows;
    private final Meter meter;

    private static final class Rows {
        final IntArrayList modelStates = new IntArrayList();
        final IntArrayList firstEdge = IntArrayList.of(0);
        final IntArrayList targets = new IntArrayList();
        final DoubleArrayList weights = new DoubleArrayList();
        /** From 1, so that 0 means unseen. */
        final int[] numbers;

        Rows(int states) {
            numbers = new int[states];
        }

        int number(int state) {
            if (numbers[state] == 0) {
                modelStates.add(state);
                numbers[state] = modelStates.size();
            }
            return numbers[state] - 1;
        }
    }

    private ReachedChain(Rows rows, double weightError, Meter meter) {
        super(IntStream.rangeClosed(0, rows.modelStates.size()).toArray(), weightError);
        this.rows = rows;
        this.meter = meter;
    }

    /** The start states come first, in their order. */
    static ReachedChain of(PolicyMoves moves) {
        Rows rows = new Rows(moves.model.states());
        StartDistribution start = moves.model.start();
        IntStream.range(0, start.size()).forEach(i -> rows.number(start.stateAt(i)));
        for (int state = 0; state < rows.modelStates.size(); state++) {
            moves.forEach(0, rows.modelStates.getInt(state), (next, probability) -> {
                rows.targets.add(next == END ? END : rows.number(next));
                rows.weights.add(probability);
            });
            rows.firstEdge.add(rows.targets.size());
            Memory.requireHeap("The policy's chain", ChainOccupancy.bytes(state, rows.targets.size()));
        }
        return new ReachedChain(rows, moves.weightError(), moves.resources.meter());
    }

    int modelState(int state) {
        return rows.modelStates.getInt(state);
    }

    @Override
    public Row read(int state, Row row) {
        return read(state, row, target -> target, 1);
    }

    private Row read(int state, Row row, IntUnaryOperator renumber, double discount) {
        row.clear();
        for (int edge = rows.firstEdge.getInt(state); edge < rows.firstEdge.getInt(state + 1); edge++) {
            int target = rows.targets.getInt(edge);
            row.add(target == END ? END : renumber.applyAsInt(target), discount * rows.weights.getDouble(edge), 0);
        }
        if (discount < 1) {
            row.add(END, 1 - discount, 0);
        }
        return counted(row, meter);
    }

    /** These states alone. {@code renumber} gives each target its index among them or {@link #END}, and a discount is a chance of ending. */
    Graph part(int[] members, IntUnaryOperator renumber, double discount) {
        return new Graph(IntStream.rangeClosed(0, members.length).toArray(), weightError()) {
            @Override
            public Row read(int state, Row row) {
                return ReachedChain.this.read(members[state], row, renumber, discount);
            }
        };
    }
}
