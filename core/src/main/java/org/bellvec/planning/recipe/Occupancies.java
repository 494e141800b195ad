package org.bellvec.planning.recipe;

import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Memory;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.occupancy.ChainOccupancy;
import org.bellvec.solver.occupancy.ForwardPass;
import org.bellvec.solver.occupancy.PolicyMoves;
import org.bellvec.solver.occupancy.StateWeights;

/** Picks the way to find where a policy spends its time. */
public final class Occupancies {
    /** Up to this discount, a few dozen steps leave nothing. */
    private static final double SHORT_SIGHTED = 0.25;

    private Occupancies() {}

    /** The criterion and the policy are known to fit the model. */
    public static StateWeights of(Model model, Query criterion, Policy policy, Resources resources) {
        Memory.requireHeap(
                "The occupancy measure",
                (criterion.horizon().orElse(1) + 3.0) * (Double.BYTES * (double) model.states() + 24));
        Model steps = Uniformisation.of(model, criterion);
        PolicyMoves moves = new PolicyMoves(steps, policy, criterion::stopsIn, resources);
        StateWeights found =
                resources.meter().get("occupancy", () -> find(steps, criterion, moves, resources.heapLimit()));
        return Uniformisation.asTimes(found, model, criterion);
    }

    private static StateWeights find(Model model, Query criterion, PolicyMoves moves, long memoryLimit) {
        double discount = criterion.discount();
        if (criterion.horizon().isPresent()) {
            return ForwardPass.byStep(moves, discount, criterion.horizon().getAsInt());
        }
        if (discount == 1) {
            return criterion.isAverage() ? ChainOccupancy.longRun(moves) : ChainOccupancy.total(moves);
        }
        return discount > SHORT_SIGHTED && chainFits(model, memoryLimit)
                ? ChainOccupancy.discounted(moves, discount)
                : ForwardPass.summed(moves, discount);
    }

    private static boolean chainFits(Model model, long memoryLimit) {
        ModelSummary summary = model.summary();
        double edges = (double) summary.transitions() / (double) Math.max(1, summary.pairs()) * model.states();
        return edges < Memory.LONGEST_ARRAY / 4.0 && ChainOccupancy.bytes(model.states(), edges) < (double) memoryLimit;
    }
}
