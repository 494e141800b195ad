package org.bellvec.structured.definition;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ToIntFunction;
import org.bellvec.model.Labels;

/** Some of the combinations of a space, numbered in its order. A combination's number in the whole space is its <i>cell</i>. Immutable. */
public final class States {
    public final Space box;

    /** These three are empty if every cell is a state. */
    private final int[] cells;

    private final long[] members;

    /** For each word of the members, how many come before it. */
    private final int[] ranks;

    private final int size;

    public States(Space box) {
        this.box = box;
        size = box.size();
        cells = new int[0];
        members = new long[0];
        ranks = new int[0];
    }

    private States(Space box, BitSet kept) {
        this.box = box;
        size = kept.cardinality();
        cells = new int[size];
        for (int state = 0, cell = -1; state < size; state++) {
            cell = kept.nextSetBit(cell + 1);
            cells[state] = cell;
        }
        members = Arrays.copyOf(kept.toLongArray(), Math.ceilDiv(box.size(), Long.SIZE));
        ranks = new int[members.length];
        for (int word = 1; word < ranks.length; word++) {
            ranks[word] = ranks[word - 1] + Long.bitCount(members[word - 1]);
        }
    }

    public static States of(Space box, BitSet cells) {
        return cells.cardinality() == box.size() ? new States(box) : new States(box, cells);
    }

    public int size() {
        return size;
    }

    public boolean isWhole() {
        return size == box.size();
    }

    public int cell(int state) {
        return isWhole() ? state : cells[state];
    }

    /** −1 if the cell is no state. */
    public int at(int cell) {
        if (isWhole()) {
            return cell;
        }
        long word = members[cell / Long.SIZE];
        return (word >>> cell & 1) == 0 ? -1 : ranks[cell / Long.SIZE] + Long.bitCount(word & ((1L << cell) - 1));
    }

    public int coordinate(int state, Axis part) {
        return box.coordinate(cell(state), part);
    }

    /** As {@link Space#offsets}, for each state. */
    public int[] offsets(ToIntFunction<Axis> otherStrides) {
        if (isWhole()) {
            return box.offsets(otherStrides);
        }
        int[] offsets = new int[size];
        for (Axis part : box.axes()) {
            int step = otherStrides.applyAsInt(part);
            int stride = box.stride(part);
            int points = part.size();
            for (int state = 0; step != 0 && state < size; state++) {
                offsets[state] += cells[state] / stride % points * step;
            }
        }
        return offsets;
    }

    public Labels labels() {
        return isWhole() ? Labels.ofParts(box.parts()) : Labels.ofParts(box.parts(), cells);
    }

    public String describe(int state) {
        return box.describe(cell(state));
    }
}
