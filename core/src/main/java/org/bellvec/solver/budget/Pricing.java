package org.bellvec.solver.budget;

import org.bellvec.verify.Witness;

/** The planner, as column generation sees it. */
public interface Pricing {
    /** A policy, and a number that no policy's priced cost is below, with what shows that. */
    record Offer(Column column, double lowest, Witness.Side proof) {}

    /** Minimises the cost with the index {@code prices.length} plus the earlier ones at these prices, to about the tolerance. */
    Offer cheapest(double[] prices, double tolerance);

    /** About the largest error of rounding in any measure of this budget's use so far, and in any case a tiny share of its scale. */
    double rounding(int budget);
}
