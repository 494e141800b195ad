package org.bellvec.packed;

import java.util.Arrays;
import org.bellvec.runtime.Memory;

/** The outcomes of those rows of a slice that need an {@link OutcomeTable}, already in its form. */
final class SliceOutcomes {
    int size;
    int[] rowOf = {};
    int[] words = {};

    void add(int row, int next, double probability, double reward, boolean done) {
        if (size == rowOf.length) {
            words = Arrays.copyOf(
                    words,
                    Memory.grownCapacity(
                            "The transitions of eight states", (size + 1L) * OutcomeTable.OUTCOME_INTS, Integer.BYTES));
            rowOf = Arrays.copyOf(rowOf, words.length / OutcomeTable.OUTCOME_INTS);
        }
        int at = size * OutcomeTable.OUTCOME_INTS;
        rowOf[size++] = row;
        words[at] = done ? ~next : next;
        set(at + 1, probability);
        set(at + 3, reward);
    }

    private void set(int at, double value) {
        long bits = Double.doubleToRawLongBits(value);
        words[at] = (int) bits;
        words[at + 1] = (int) (bits >>> Integer.SIZE);
    }
}
