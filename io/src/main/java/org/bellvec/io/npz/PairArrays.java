package org.bellvec.io.npz;

import java.io.IOException;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.io.format.Selection;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.Memory;

/** Reads QuantEcon's pair form: a state, an action, a reward and a row of probabilities for each available pair. */
final class PairArrays {
    /** The rows of Q, dense or sparse, as compressed sparse rows. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Rows(int states, int[] first, IntUnaryOperator successor, IntToDoubleFunction probability)
            implements PairRows {
        @Override
        public void visit(int pair, double reward, TransitionVisitor visitor) {
            for (int entry = first[pair]; entry < first[pair + 1]; entry++) {
                visitor.visit(successor.applyAsInt(entry), probability.applyAsDouble(entry), reward, false);
            }
        }
    }

    final PairTable table;
    final PairRows rows;

    PairArrays(NpzArchive archive, NpyArray rewardArray, Selection selection, ModelOptions options) throws IOException {
        if (rewardArray.rank() != 1) {
            throw rewardArray.error(
                    "its shape is " + rewardArray.shapeText() + ", and beside s_indices it needs one axis");
        }
        int pairs = rewardArray.length(0);
        boolean sparse = selection.transitions().isEmpty() && archive.has("indptr");
        Rows read = sparse ? sparseRows(archive, pairs) : denseRows(archive.transitions(selection), pairs, options);
        int[] states = archive.array("", "s_indices").indices(pairs, read.states - 1);
        int[] actions = archive.array("", "a_indices").indices(pairs, Memory.LONGEST_ARRAY);
        table = new PairTable(read.states, states, actions, rewardArray.doubles());
        rows = read;
    }

    Model pack(ModelOptions options) {
        return table.pack(() -> rows, options);
    }

    private static Rows denseRows(NpyArray array, int pairs, ModelOptions options) throws IOException {
        if (array.rank() != 2 || array.length(0) != pairs) {
            throw array.error(
                    "its shape is " + array.shapeText() + ", and it needs a row for each of the " + pairs + " pairs");
        }
        NonZeros entries = new NonZeros(array, options);
        int[] order = entries.sortedBy(0);
        int[] first = new int[pairs + 1];
        IntStream.of(order).forEach(entry -> first[entries.index(entry, 0) + 1]++);
        for (int i = 1; i < first.length; i++) {
            first[i] += first[i - 1];
        }
        return new Rows(array.length(1), first, at -> entries.index(order[at], 1), at -> entries.value(order[at]));
    }

    private static Rows sparseRows(NpzArchive archive, int pairs) throws IOException {
        NpyArray shapeArray = archive.array("", "shape");
        int[] shape = shapeArray.indices(2, Memory.LONGEST_ARRAY);
        if (shape[0] != pairs || shape[1] < 1 || shape[1] > pairs) {
            throw shapeArray.error("it gives " + shape[0] + " rows and " + shape[1] + " states, but there are " + pairs
                    + " pairs, and each state needs one");
        }
        NpyArray data = archive.array("", "data");
        int count = data.rank() == 1 ? data.length(0) : 1;
        data.requireShape(count);
        NpyArray pointers = archive.array("", "indptr");
        int[] first = pointers.indices(pairs + 1L, count);
        if (first[0] != 0
                || first[pairs] != count
                || IntStream.range(0, pairs).anyMatch(row -> first[row] > first[row + 1])) {
            throw pointers.error("it must ascend from 0 to " + count);
        }
        int[] successors = archive.array("", "indices").indices(count, shape[1] - 1);
        double[] probabilities = data.doubles();
        return new Rows(shape[1], first, at -> successors[at], at -> probabilities[at]);
    }
}
