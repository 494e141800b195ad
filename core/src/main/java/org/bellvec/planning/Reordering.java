package org.bellvec.planning;

import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.backup.Operator;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.storage.Frame;
import org.bellvec.storage.PackedModel;
import org.bellvec.storage.RowSource;

/**
 * Solves a copy of the model whose states are in the order that values flow in. Neighbours then lie together, so most
 * gathers become plain loads; and where episodes end, an in-place sweep carries news across the whole model.
 */
final class Reordering {
    /** With fewer levels every state is near every other, and no order brings neighbours together. */
    private static final int FEWEST_LEVELS = 32;

    /** The copy at its largest, and the graph. */
    private static final int BYTES_PER_TRANSITION = 20;

    private Reordering() {}

    static boolean mayPay(Problem problem) {
        Operator operator = problem.operator(0);
        return !problem.inFlowOrder
                && operator.gatherShare() > 0.5
                && BYTES_PER_TRANSITION * operator.work() <= problem.spareBytes();
    }

    /** Replaces the values with the copy's, unless the model's shape promises no gain. */
    static boolean solve(Problem problem, Iterate iterate) {
        Model model = problem.model;
        double[] values = iterate.values();
        FlowOrder order = FlowOrder.of(model, problem.bestState(values));
        if (order.levels() < FEWEST_LEVELS) {
            return false;
        }
        int[] states = order.states();
        double sign = problem.criterion.sign();
        SolveOptions options = problem.options
                .forCopy()
                .withInitialValues(IntStream.of(states)
                        .mapToDouble(state -> sign * values[state])
                        .toArray())
                .withMethod(problem.operator(0).facts().canEnd() ? Method.GAUSS_SEIDEL : Method.AUTO);
        try (Model copy = renumbered(model, states);
                Problem reordered = new Problem(copy, problem.criterion, options)) {
            reordered.inFlowOrder = true;
            double[] found = DiscountedPlanner.iterate(reordered);
            for (int place = 0; place < states.length; place++) {
                values[states[place]] = found[place];
            }
        }
        return true;
    }

    private static Model renumbered(Model model, int[] states) {
        int[] placeOf = new int[states.length];
        for (int place = 0; place < states.length; place++) {
            placeOf[states[place]] = place;
        }
        return PackedModel.of(
                Frame.numbered(model.states(), model.actions()),
                OptionalInt.empty(),
                RowSource.renumbered(model, model.states(), placeOf, IntUnaryOperator.identity()),
                ModelOptions.defaults());
    }
}
