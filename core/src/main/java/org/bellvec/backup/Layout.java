package org.bellvec.backup;

/**
 * What an operator's storage makes possible, and what it makes slow.
 *
 * @param slotsAreActions whether each state has the actions 0, 1, ... without a gap, so that slots need no translation
 * @param sweepsInPlace whether it takes the in-place modes. One with shared blocks does not.
 * @param rowShare the share of the work that is long rows stored one after another, whose actions a sweep can skip
 * @param gatherShare the share of the work whose successors are fetched through an index, the slowest kind
 * @param packedBytes the size of its blocks as a file holds them, which is the same wherever they are
 */
public record Layout(
        boolean slotsAreActions, boolean sweepsInPlace, double rowShare, double gatherShare, long packedBytes) {
    /** For storage that is not packed. */
    public static Layout of(boolean slotsAreActions, boolean sweepsInPlace) {
        return new Layout(slotsAreActions, sweepsInPlace, 0, 0, 0);
    }
}
