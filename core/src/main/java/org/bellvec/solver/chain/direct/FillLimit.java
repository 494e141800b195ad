package org.bellvec.solver.chain.direct;

import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Memory;
import org.bellvec.solver.driver.Resources;

/**
 * What an elimination may cost.
 *
 * @param work its multiply-adds
 * @param entries the edges that it stores, old and new
 */
record FillLimit(long work, long entries, Resources resources) {
    /** An interrupt passes any. */
    boolean isPassedBy(double actualWork, long actualEntries) {
        return actualWork > (double) work
                || actualEntries > Math.min(entries, Memory.LONGEST_ARRAY / 2)
                || resources.interrupted();
    }

    /** Counts multiply-adds that were only foreseen. */
    void charge(long foreseen) {
        resources.meter().charge(Cost.INDEXED * (double) foreseen);
    }
}
