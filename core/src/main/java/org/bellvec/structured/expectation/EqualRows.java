package org.bellvec.structured.expectation;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenCustomHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntHash;
import java.util.Arrays;
import java.util.List;
import org.bellvec.simd.SparseMatrix;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.bellvec.structured.table.Table;
import org.jspecify.annotations.Nullable;

/**
 * Finds the post-decision value that a problem did not name. Combinations of a factor's inputs whose rows are equal form a class, and
 * their expectation is taken once.
 *
 * @param classOf for each combination of the merged inputs
 * @param inputs of the smaller matrix: the class, and then those that were not merged
 */
record EqualRows(Axis axis, Table classOf, Space inputs, SparseMatrix matrix) {
    /** Null unless that halves the rows. */
    static @Nullable EqualRows of(Factor factor, List<Axis> merged, int spareSlot) {
        Space own = new Space(merged);
        Space others = new Space(Space.without(factor.inputs.axes(), merged));
        int[] ownRows = own.offsets(factor.inputs::stride);
        int[] otherRows = others.offsets(factor.inputs::stride);
        Int2IntMap classes = new Int2IntOpenCustomHashMap(new SameRows(factor.matrix, otherRows));
        IntArrayList examples = new IntArrayList();
        double[] classOf = new double[own.size()];
        for (int point = 0; point < classOf.length; point++) {
            int found = classes.getOrDefault(ownRows[point] + 1, examples.size());
            if (found == examples.size()) {
                classes.put(ownRows[point] + 1, found);
                examples.add(ownRows[point]);
            }
            classOf[point] = found;
            if (2 * examples.size() > own.size()) {
                return null;
            }
        }
        int[] kept = new int[examples.size() * otherRows.length];
        Arrays.setAll(kept, row -> examples.getInt(row % examples.size()) + otherRows[row / examples.size()]);
        Axis axis = merged.getFirst().classes(examples.size(), spareSlot);
        return new EqualRows(
                axis,
                new Table(own, classOf),
                new Space(Space.union(List.of(axis), others.axes())),
                factor.matrix.rows(kept));
    }

    /** A key is a first row plus 1, since the map keeps 0 for itself. It stands for the rows at these offsets from there. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record SameRows(SparseMatrix matrix, int[] offsets) implements IntHash.Strategy {
        @Override
        public int hashCode(int key) {
            int hash = 0;
            for (int i = 0; key > 0 && i < offsets.length; i++) {
                hash = 31 * hash + matrix.hashOfRow(key - 1 + offsets[i]);
            }
            return hash;
        }

        @Override
        public boolean equals(int first, int second) {
            boolean same = first > 0 && second > 0;
            for (int i = 0; same && i < offsets.length; i++) {
                same = matrix.haveEqualRows(first - 1 + offsets[i], second - 1 + offsets[i]);
            }
            return same || first == second;
        }
    }
}
