package org.bellvec.catalog;

import org.bellvec.builder.SharedRowBuilder;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.StartDistribution;
import org.bellvec.packed.Extent;
import org.bellvec.runtime.MemoryBudget;

/** A warehouse whose orders arrive at once. All pairs with the same stock after ordering share a row. */
final class Inventory extends BuiltIn {
    private static final double PRICE = 4;
    private static final double ORDER_COST = 20;
    private static final double UNIT_COST = 2;
    private static final double HOLDING_COST = 0.05;

    Inventory() {
        super("inventory", "states=1000,orders=100,demands=50", "states", "orders", "demands");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int orders = Math.min(states, parameters.count("orders"));
        int demands = parameters.count("demands");
        // However well they repeat, each block stores eight numbers for each order and each demand.
        new MemoryBudget(options.memoryLimit())
                .require(32.0 * states / Extent.CUT * (orders + (double) Math.min(demands, states)));
        SharedRowBuilder builder =
                SharedRowBuilder.of(states, orders, states, options).start(StartDistribution.at(0));
        for (int stock = 0; stock < states; stock++) {
            addDemand(builder, stock, demands);
            for (int order = 0; order < Math.min(orders, states - stock); order++) {
                builder.choice(stock, order, stock + order, order == 0 ? 0 : -(ORDER_COST + UNIT_COST * order));
            }
        }
        return builder.build();
    }

    /** Demand is uniform on 0 to {@code demands − 1}, and what cannot be met is lost. The reward is the expected one. */
    private static void addDemand(SharedRowBuilder builder, int stock, int demands) {
        int most = Math.min(stock, demands - 1);
        double sales = (most * (most - 1.0) / 2 + (double) most * (demands - most)) / demands;
        double reward = PRICE * sales - HOLDING_COST * (stock - sales);
        for (int sold = most; sold >= 0; sold--) {
            builder.transition(stock, stock - sold, (sold == most ? demands - most : 1.0) / demands, reward);
        }
    }
}
