package org.bellvec.solver.reduction;

import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.IntUnaryOperator;
import org.bellvec.backup.Operator;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowSource;

/**
 * Solves a copy of a discounted model whose states are in the order that values flow in. Neighbours then lie together, so most
 * gathers become plain loads; and where episodes end, an in-place sweep carries values across the whole model.
 */
public final class Reordering {
    /** The copy at its largest, and the graph. */
    private static final int BYTES_PER_TRANSITION = 20;

    private Reordering() {}

    public static boolean mayPay(Bellman bellman) {
        Operator operator = bellman.operator(0);
        return operator.layout().gatherShare() > 0.5 && BYTES_PER_TRANSITION * operator.work() <= bellman.spareBytes();
    }

    /** Replaces the values with those that the solver leaves for the copy, if that fits. */
    public static void solve(Bellman bellman, FlowOrder order, double[] values, BiConsumer<Bellman, Iterate> solver) {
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
            solver.accept(reordered, iterate);
        } catch (MemoryLimitException tooLarge) {
            return;
        }
        for (int rank = 0; rank < states.length; rank++) {
            values[states[rank]] = iterate.values()[rank];
        }
    }

    private static Model renumbered(Model model, int[] rankOf, ModelOptions options) {
        return PackedModel.of(
                Frame.numbered(model.states(), model.actions()),
                OptionalInt.empty(),
                RowSource.renumbered(model, model.states(), rankOf, IntUnaryOperator.identity()),
                options);
    }
}
