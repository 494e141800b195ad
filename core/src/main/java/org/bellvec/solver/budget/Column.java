package org.bellvec.solver.budget;

import org.bellvec.model.Policy;

/**
 * A deterministic policy, and an upper bound on each of its costs from the start: the budgets' uses in their order, and last the
 * objective, as a cost.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Column(Policy policy, double[] costs) {
    /** One cost, plus what the earlier ones pass their limits by, at these prices. */
    double lagrangian(double[] prices, double[] limits) {
        double sum = costs[prices.length];
        for (int i = 0; i < prices.length; i++) {
            sum += prices[i] * (costs[i] - limits[i]);
        }
        return sum;
    }
}
