package org.bellvec.planning.recipe;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.Optional;
import org.bellvec.backup.RemoteRows;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Status;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * A discount rate α as the discount γ = Λ/(Λ + α) a step of the uniformised chain, which the fastest planners take. As a double, γ
 * is exact for a rate α′ within three roundings of Λ + α. No policy's values under the two differ by more than |α − α′|/α of the
 * largest, and the bounds add that. Where it would matter, or rates differ widely, {@link Uniformisation} is used instead.
 */
final class DiscountPerStep {
    /** Past this mean, a sweep mostly waits. The total reward's sweeps leave out the waiting, and are then faster. */
    private static final double MOST_STEPS_AN_EVENT = 32;

    private DiscountPerStep() {}

    /** Empty unless the criterion has a discount rate that can be solved so. It evaluates the policy, if there is one. */
    static Optional<Answer> attempt(Model model, Query criterion, Settings options, @Nullable Policy policy) {
        double rate = criterion.discountRate();
        if (rate == 0) {
            return Optional.empty();
        }
        Requirements.requireFits(model, criterion);
        double uniformRate = model.uniformRate().orElseThrow();
        double steps = (uniformRate + rate) / rate;
        // The fourth rounding is that of scaling the values.
        double drift = 4 * ROUNDOFF * steps;
        double largestReward =
                Math.max(-model.summary().lowestReward(), model.summary().highestReward());
        double largestValue = largestReward / rate;
        boolean remote = RemoteRows.of(model).isPresent();
        // Only sweeps can be saved or spread over machines.
        boolean mustSweep = remote || options.checkpoints() != null;
        boolean possible = drift <= 1e-6 && Math.max(largestValue, largestReward * steps) <= Rounding.LARGEST_VALUE / 2;
        if (mustSweep && !possible) {
            throw new IllegalArgumentException("For a checkpoint or a cluster, the discount rate " + rate
                    + " is too small beside the model's rates and rewards");
        }
        if (!mustSweep
                && (!possible
                        || 4 * drift * largestValue > options.tolerance(largestValue)
                        || stepsAnEvent(model) > MOST_STEPS_AN_EVENT)) {
            return Optional.empty();
        }
        double discount = uniformRate / (uniformRate + rate);
        // The chain pays reward rates, and a step's discounted length is 1/(Λ + α′).
        double length = discount / uniformRate;
        Query plain = Query.sum(0, discount).minimizing(criterion.minimizes());
        Answer found;
        try (Problem problem = new Problem(model, model, plain, options.inUnitsOf(length, 0.5))) {
            found = policy == null
                    ? new DiscountedReward(problem).solve()
                    : new DiscountedReward(problem).evaluate(policy);
        }

        double[] values = Arrays.stream(found.values())
                .map(value -> criterion.sign() * value * length)
                .toArray();
        double size = Arrays.stream(values).map(Math::abs).max().orElseThrow();
        double ownError = Math.nextUp(found.errorBound() * length);
        double ownLoss = Math.nextUp(found.policyLossBound() * length);
        double error = Math.nextUp(ownError + drift * (size + ownError));
        double loss = Math.nextUp(ownLoss + 2 * drift * (size + ownError + ownLoss));
        Guarantee guarantee = found.restated(options, size, error, loss);
        if (guarantee.status() == Status.PRECISION_LIMIT && !remote) {
            return Optional.empty();
        }
        Witness witness = options.needsWitness() ? scaled(found.witness(), length, model.states()) : Witness.NONE;
        return Optional.of(new Answer(
                Uniformisation.of(model, criterion),
                criterion,
                options.resources(),
                new double[][] {values},
                new double[0],
                found.policy(),
                guarantee.witnessedBy(witness)));
    }

    private static Witness scaled(Witness witness, double factor, int states) {
        return Witness.of(
                witness.lower().values().times(factor, states),
                witness.upper().values().times(factor, states));
    }

    /** How long a pair waits, as a mean over those that move at all. */
    private static double stepsAnEvent(Model model) {
        double steps = 0;
        long moving = 0;
        for (int state = 0; state < model.states(); state++) {
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                double leaving = leaving(model, state, model.action(0, state, slot));
                steps += leaving > 0 ? 1 / leaving : 0;
                moving += leaving > 0 ? 1 : 0;
            }
        }
        return steps / (double) Math.max(1, moving);
    }

    private static double leaving(Model model, int state, int action) {
        CompensatedSum sum = new CompensatedSum();
        model.forEachTransition(
                0, state, action, (next, probability, _, done) -> sum.add(done || next != state ? probability : 0));
        return sum.value();
    }
}
