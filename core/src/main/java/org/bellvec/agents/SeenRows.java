package org.bellvec.agents;

import static org.bellvec.simd.Block.SLICE;
import static org.bellvec.simd.CountedRows.LOG_VISITS;
import static org.bellvec.simd.CountedRows.OFFSETS;
import static org.bellvec.simd.CountedRows.REWARDS;
import static org.bellvec.simd.CountedRows.REWARD_SQUARES;
import static org.bellvec.simd.CountedRows.REWARD_SUMS;
import static org.bellvec.simd.CountedRows.REWARD_VARIANCES;
import static org.bellvec.simd.CountedRows.SHARES;
import static org.bellvec.simd.CountedRows.VISITS;
import static org.bellvec.simd.CountedRows.WEIGHTS;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.CountedRows;

/**
 * The transitions seen from the states of one step, or of all. A state gets a <i>place</i> when it is first met, and eight places make a
 * slice of {@link CountedRows}, so time follows what was seen.
 *
 * <p>An optimist takes an action that it has never tried, whatever the others are worth. So a slice needs no backup until one of its states has
 * tried them all.
 */
final class SeenRows {
    /** The place of an ended episode. The rest of its slice is empty. */
    static final int ENDED = 0;

    /** In place of a slot: the state had not been acted in, or its slot is the backup's. */
    static final int UNPLANNED = -1;

    static final int BACKED_UP = -2;

    /** For a row's share of its slice, before it has successors. */
    private static final double BYTES_PER_ROW = 120;

    /** By state, or 0 for none. */
    private final int[] places;

    private final double noiseVariance;
    private final double weight;
    private final boolean triesAll;
    private CountedRows[][] slices = {{}};
    private int count = SLICE;
    private long rows;

    /** Whether a count has reached a power of two since the latest plan. */
    private boolean doubled;

    /** By place: whether it has been acted in, and its slot when the latest plan was made. */
    private boolean[] acted = new boolean[SLICE];

    private int[] openings = {UNPLANNED};

    /** The places that have come, or have tried an action, since then. */
    private final IntArrayList changed = new IntArrayList();

    private final IntArrayList backedUp = new IntArrayList();
    private final BitSet isBackedUp = new BitSet();

    /**
     * @param noiseVariance that of the rewards' noise, which makes up for the sample that their mean takes
     * @param weight of each row's bonus
     * @param triesAll whether an action that was never tried is worth +∞
     */
    SeenRows(int states, double noiseVariance, double weight, boolean triesAll) {
        places = new int[states];
        this.noiseVariance = noiseVariance;
        this.weight = weight;
        this.triesAll = triesAll;
    }

    /** {@link #ENDED} if it has none. */
    int placeOf(int state) {
        return places[state];
    }

    /** Gives a state its place, and returns that. */
    int admit(int state, int actions) {
        int place = count++;
        if (place == acted.length) {
            Memory.requireHeap("The counts", 2 * BYTES_PER_ROW * (double) (rows + actions));
            acted = Arrays.copyOf(acted, 2 * place);
            openings = Arrays.copyOf(openings, 2 * place);
            slices = Arrays.copyOf(slices, 2 * place / SLICE);
            Arrays.fill(slices, place / SLICE, slices.length, new CountedRows[0]);
        }
        int known = slices[place / SLICE].length;
        CountedRows[] slice = actions > known ? Arrays.copyOf(slices[place / SLICE], actions) : slices[place / SLICE];
        for (int slot = 0; slot < actions; slot++) {
            slice[slot] = slot < known ? slice[slot] : new CountedRows();
            slice[slot].figures[REWARDS + place % SLICE] = 0;
            slice[slot].figures[WEIGHTS + place % SLICE] = weight;
            slice[slot].figures[OFFSETS + place % SLICE] = triesAll ? Double.POSITIVE_INFINITY : 0;
        }
        slices[place / SLICE] = slice;
        rows += (long) SLICE * Math.max(0, actions - known);
        places[state] = place;
        openings[place] = UNPLANNED;
        changed.add(place);
        return place;
    }

    /** The successor is a place among the next step's states. Returns whether the state had never been acted in. */
    boolean add(int place, int slot, double reward, int successor) {
        int lane = place & (SLICE - 1);
        CountedRows group = slices[place / SLICE][slot];
        double[] figures = group.figures;
        double n = ++figures[VISITS + lane];
        double share = 1 / n;
        double mean = (figures[REWARD_SUMS + lane] += reward) * share;
        double squares = figures[REWARD_SQUARES + lane] += reward * reward;
        figures[SHARES + lane] = share;
        figures[LOG_VISITS + lane] = Confidence.roughLog(n);
        figures[REWARDS + lane] = mean;
        figures[REWARD_VARIANCES + lane] = Math.abs((squares + noiseVariance) * share - mean * mean);
        group.add(lane, successor);
        boolean isPowerOfTwo = (Double.doubleToRawLongBits(n) << 12) == 0;
        if (!isPowerOfTwo) {
            return false;
        }
        doubled = true;
        if (n > 1) {
            return false;
        }
        figures[OFFSETS + lane] = 0;
        changed.add(place);
        boolean first = !acted[place];
        acted[place] = true;
        return first;
    }

    boolean hasDoubled() {
        return doubled;
    }

    /** Before a plan: fixes the slots of the states that need no backup. */
    void settle() {
        for (int i = 0; i < changed.size(); i++) {
            int place = changed.getInt(i);
            openings[place] = !triesAll ? BACKED_UP : acted[place] ? firstUntried(place) : UNPLANNED;
            if (openings[place] == BACKED_UP && !isBackedUp.get(place / SLICE)) {
                isBackedUp.set(place / SLICE);
                backedUp.add(place / SLICE);
            }
        }
        changed.clear();
        doubled = false;
    }

    private int firstUntried(int place) {
        CountedRows[] slice = slices[place / SLICE];
        for (int slot = 0; slot < slice.length; slot++) {
            double[] figures = slice[slot].figures;
            if (figures[VISITS + place % SLICE] == 0 && !Double.isNaN(figures[REWARDS + place % SLICE])) {
                return slot;
            }
        }
        return BACKED_UP;
    }

    /** A slot, {@link #UNPLANNED} or {@link #BACKED_UP}. */
    int opening(int place) {
        return openings[place];
    }

    /** The end of the places in use. The first is {@link org.bellvec.simd.Block#SLICE}. */
    int end() {
        return count;
    }

    /** A power of two that the places stay below until one more comes. */
    int capacity() {
        return acted.length;
    }

    /** The numbers of the slices that a plan must back up. The caller must not change them. */
    IntArrayList backedUp() {
        return backedUp;
    }

    CountedRows[] slice(int number) {
        return slices[number];
    }
}
