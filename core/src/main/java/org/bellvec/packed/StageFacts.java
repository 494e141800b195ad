package org.bellvec.packed;

import java.io.Serializable;
import java.util.List;
import org.bellvec.backup.RowFacts;
import org.bellvec.simd.Block;

/**
 * All that is known about a step's rows without reading them.
 *
 * @param pairs how many (state, action) pairs there are
 * @param transitions how many distinct successors they have
 * @param largestRescale how far the worst rescaled row was from 1
 * @param fingerprint the sum of a hash of each row, so that it does not depend on how the states were split up
 */
public record StageFacts(
        ActionSets actionSets, RowFacts rows, long pairs, long transitions, double largestRescale, long fingerprint)
        implements Serializable {

    /** Of consecutive ranges of states, from state 0 on. */
    public static StageFacts joined(List<StageFacts> ranges) {
        return new StageFacts(
                ActionSets.joined(ranges.stream().map(StageFacts::actionSets).toList()),
                ranges.stream().map(StageFacts::rows).reduce(RowFacts::union).orElseThrow(),
                ranges.stream().mapToLong(StageFacts::pairs).sum(),
                ranges.stream().mapToLong(StageFacts::transitions).sum(),
                ranges.stream().mapToDouble(StageFacts::largestRescale).max().orElseThrow(),
                ranges.stream().mapToLong(StageFacts::fingerprint).sum());
    }

    /** About how many multiply-adds a sweep takes. */
    public long work() {
        return transitions + pairs + Block.padded(actionSets.to() - actionSets.from());
    }

    StageFacts withFingerprint(long other) {
        return new StageFacts(actionSets, rows, pairs, transitions, largestRescale, other);
    }
}
