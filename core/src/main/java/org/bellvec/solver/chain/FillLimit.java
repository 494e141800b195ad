package org.bellvec.solver.chain;

import org.bellvec.runtime.Memory;

/**
 * What an elimination may cost.
 *
 * @param work its multiply-adds
 * @param entries the edges that it stores, old and new
 */
record FillLimit(long work, long entries) {
    boolean isPassedBy(double actualWork, long actualEntries) {
        return actualWork > (double) work || actualEntries > Math.min(entries, Memory.LONGEST_ARRAY / 2);
    }
}
