package org.bellvec.planning.recipe;

import java.util.Arrays;
import java.util.Objects;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.solver.average.SemiMarkov;
import org.bellvec.storage.RowSource;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** The average for each unit of named rewards: that of the {@link SemiMarkov} model of rates, put back in the user's own terms. */
final class AveragePerUnit {
    /** Of the tolerance. The rest is for the rounding of the transformation. */
    private static final double SOLVERS_SHARE = 0.5;

    private AveragePerUnit() {}

    /** It evaluates the policy, if there is one. */
    static Answer run(Model model, Query criterion, Settings options, @Nullable Policy policy) {
        Requirements.requireFits(model, criterion);
        RowSource.checkIfForeign(model);
        String unit = Objects.requireNonNull(criterion.unit());
        SemiMarkov rates = new SemiMarkov(model, model.withRewards(unit), unit);
        Answer found = Recipes.run(
                rates,
                criterion.per(null),
                options.inUnitsOf(1, SOLVERS_SHARE),
                policy == null ? null : rates.inTime(policy));

        double size = Arrays.stream(found.values()).map(Math::abs).max().orElseThrow();
        double error = Math.nextUp(found.errorBound() + rates.drift(size + found.errorBound()));
        double loss = Math.nextUp(
                found.policyLossBound() + 2 * rates.drift(size + found.errorBound() + found.policyLossBound()));
        // The chain's biases count its steps, whose length is a power of two.
        double length = 1 / rates.uniformRate().orElseThrow();
        Witness witness = options.needsWitness()
                ? new Witness(
                        found.witness().lower().withBiasTimes(length, model.states()),
                        found.witness().upper().withBiasTimes(length, model.states()))
                : found.witness();
        return new Answer(
                model,
                criterion,
                options.resources(),
                found.signedValues,
                Arrays.stream(found.bias).map(bias -> bias * length).toArray(),
                policy == null ? found.policy() : policy,
                found.restated(options, size, error, loss).witnessedBy(witness));
    }
}
