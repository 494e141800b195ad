package org.bellvec.solver.chain.shortcut;

import static java.util.Objects.requireNonNull;

import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import org.bellvec.backup.Operator;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowSource;

/**
 * Solves a copy of a discounted model whose states are in the order that values flow in. Neighbours then lie together, so most
 * gathers become plain loads; and where episodes end, an in-place sweep carries values across the whole model.
 */
public final class Reordering implements ChainSolver {
    /** The copy at its largest, and the graph. */
    private static final int BYTES_PER_TRANSITION = 20;

    private final SlowModel model;
    private final Bellman bellman;
    private boolean used;

    public Reordering(SlowModel model) {
        this.model = model;
        bellman = model.bellman;
    }

    @Override
    public double cost() {
        Operator operator = bellman.operator(0);
        return model.costIf(!used
                && model.copySolver != null
                && operator.layout().gatherShare() > 0.5
                && BYTES_PER_TRANSITION * operator.work() <= bellman.spareBytes());
    }

    @Override
    public Outcome solve(Budget budget) {
        used = true;
        FlowOrder order = model.order();
        if (!order.isDeep()) {
            return Outcome.FAILED;
        }
        double[] values = model.iterate.values();
        int[] states = order.states();
        double[] start = bellman.newValues();
        int[] rankOf = new int[states.length];
        for (int rank = 0; rank < states.length; rank++) {
            rankOf[states[rank]] = rank;
            start[rank] = values[states[rank]];
        }
        Iterate iterate = new Iterate(start);
        try (Model copy =
                        renumbered(bellman.model(), rankOf, bellman.resources().forCopies());
                Bellman reordered = bellman.forCopy(copy)) {
            budget.charge(Cost.LISTED * (double) copy.summary().transitions());
            requireNonNull(model.copySolver).solve(reordered, iterate, budget);
        } catch (MemoryLimitException tooLarge) {
            return Outcome.FAILED;
        }
        for (int rank = 0; rank < states.length; rank++) {
            values[states[rank]] = iterate.values()[rank];
        }
        return Outcome.DONE;
    }

    private static Model renumbered(Model model, int[] rankOf, ModelOptions options) {
        return PackedModel.of(
                Frame.numbered(model.states(), model.actions()),
                OptionalInt.empty(),
                RowSource.renumbered(model, model.states(), rankOf, IntUnaryOperator.identity()),
                options);
    }
}
