package org.bellvec.structured.survey;

import java.util.List;
import org.bellvec.backup.RowFacts;
import org.bellvec.structured.table.Table;

/**
 * Bounds on the sums of some tables, over all their finite entries.
 *
 * @param lowest as the terms are added in their order
 * @param positive the most that the positive ones add up to
 */
public record TermSizes(double lowest, double highest, double positive, double negative) {
    public static TermSizes of(List<Table> terms) {
        TermSizes sum = new TermSizes(0, 0, 0, 0);
        for (Table term : terms) {
            double[] range = term.range();
            sum = new TermSizes(
                    sum.lowest + range[0],
                    sum.highest + range[1],
                    sum.positive + Math.max(0, range[1]),
                    sum.negative + Math.max(0, -range[0]));
        }
        return sum;
    }

    /** Whether sums of this size would lose digits if their terms were added in another order. */
    public boolean dwarf(double largestSum) {
        return positive + negative > RowFacts.MOST_CANCELLING * largestSum;
    }
}
