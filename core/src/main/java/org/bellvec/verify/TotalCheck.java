package org.bellvec.verify;

import java.util.BitSet;

/**
 * Upper bounds on a total or a probability, after Chatterjee, Quatmann, Schäffeler, Weininger, Winkler and Zilken (2025).
 *
 * <p>No choice may raise the bounds U. The first n rewards then sum to at most U − E[U(sₙ)], so it remains to see where a policy can
 * stay for ever. A choice <i>descends</i> if it can lead to a lower rank, and <i>stays level</i> if it always keeps its rank. The
 * states of lowest rank in a loop cannot descend. So if every choice that does not descend either lowers U or stays level where
 * U ≥ 0, then every loop loses without bound, or has U ≥ 0 throughout.
 *
 * <p>In the states of value −∞, every choice descends among them or stays level among them. So every policy has a chance of staying
 * in such a loop for ever. The bias and the inner ranks show in the same way that the loop loses.
 */
final class TotalCheck {
    private final Choices choices;
    private final Witness.Side side;
    private final FreeLoops free;
    private final BitSet infinite;

    /** What an episode is worth that misses its target: ±∞, or 0 if there is no such thing. */
    private final double missed;

    private final Residual residual;
    private final Residual unpaid;
    private final Residual biased;
    private final Residual biasedUnpaid;

    private TotalCheck(Choices choices, Witness.Side side, FreeLoops free) {
        this.free = free;
        this.choices = choices;
        this.side = side;
        infinite = side.infinite();
        Question question = choices.question;
        missed = question.payoff() == Question.Payoff.SUM_UNTIL ? choices.sign * Double.POSITIVE_INFINITY : 0;
        double rate = question.payoff() == Question.Payoff.REACH
                ? 1
                : question.model().uniformRate().orElse(1);
        residual = Residual.undiscounted(choices, side.values(), rate).breakingTiesBy(side::rank);
        unpaid = Residual.undiscounted(choices, side.values(), rate).withoutRewards();
        biased = Residual.undiscounted(choices, side.bias(), rate);
        biasedUnpaid = Residual.undiscounted(choices, side.bias(), rate).withoutRewards();
    }

    static double[] above(Choices choices, Witness.Side side, FreeLoops free) {
        TotalCheck check = new TotalCheck(choices, side, free);
        double[] bounds = new double[choices.states()];
        for (int state = 0; state < bounds.length; state++) {
            bounds[state] = choices.count(0, state) == 0 ? choices.settledValue(state) : check.bound(state);
        }
        return bounds;
    }

    private double bound(int state) {
        if (!isClaimed(state)) {
            return Double.POSITIVE_INFINITY;
        }
        for (int choice = 0; choice < choices.count(0, state); choice++) {
            choices.moveTo(0, state, choice);
            if (choices.leadsTo(next -> next == Row.MISS ? missed > 0 : next >= 0 && !isClaimed(next))) {
                throw Rejection.in(choices.question, state, "the bound rests on an outcome that has none");
            }
            if (!(infinite.get(state) ? staysLost(state) : keepsBound(state))) {
                throw Rejection.in(choices.question, state, "an action does not keep to the bound");
            }
        }
        return infinite.get(state)
                ? Double.NEGATIVE_INFINITY
                : side.values().addTo(new Ball(), 1, state).above();
    }

    private boolean isClaimed(int state) {
        return infinite.get(state) || side.values().has(state);
    }

    private boolean isLost(int next) {
        return next == Row.MISS || (next >= 0 && infinite.get(next));
    }

    private boolean keepsBound(int state) {
        if (choices.leadsTo(this::isLost)) {
            return choices.question.ambiguity() == Question.Ambiguity.NONE;
        }
        int signum = residual.signum();
        if (choices.question.payoff() != Question.Payoff.REACH
                && choices.rewardsCancel()
                && unpaid.signum() != signum
                && free.contains(choices)) {
            signum = unpaid.signum();
        }
        if (missed < 0 || choices.leadsTo(next -> side.rank(next) < side.rank(state))) {
            return signum <= 0;
        }
        if (missed > 0) {
            return false;
        }
        return signum < 0
                || (signum == 0 && isLevel(state) && side.values().at(state).signum() >= 0);
    }

    private boolean staysLost(int state) {
        if (choices.question.payoff() == Question.Payoff.REACH || missed > 0) {
            return false;
        }
        if (choices.leadsTo(next -> isLost(next) && side.rank(next) < side.rank(state))) {
            return true;
        }
        if (!isLevel(state) || choices.leadsTo(next -> !isLost(next))) {
            return false;
        }
        if (missed < 0) {
            return true;
        }
        choices.requireKnown(side.bias());
        int signum = (choices.rewardsCancel() ? biasedUnpaid : biased).signum();
        return signum < 0
                || (signum == 0 && choices.leadsTo(next -> side.innerRanks()[next] < side.innerRanks()[state]));
    }

    private boolean isLevel(int state) {
        return !choices.leadsTo(next -> next < 0 || side.rank(next) != side.rank(state));
    }
}
