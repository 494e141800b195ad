package org.bellvec.solver.budget;

import org.bellvec.verify.Witness;

/**
 * What weak duality proves from one solve at prices λ ≥ 0: a policy within the limits L costs at least {@code lowest} − λ·L.
 *
 * @param lowest at most the least priced cost of any policy
 * @param proof what shows that to the checker, as an upper side for the negated costs
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DualBound(double[] prices, double lowest, Witness.Side proof) {
    public double at(double[] limits) {
        double bound = lowest;
        for (int i = 0; i < prices.length; i++) {
            bound = prices[i] == 0 ? bound : Math.nextDown(bound - Math.nextUp(prices[i] * limits[i]));
        }
        return bound;
    }
}
