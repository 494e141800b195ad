package org.bellvec.planning;

import org.bellvec.backup.Operator;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.storage.RowSource;

/** Refuses a criterion, a policy or values that do not fit a model. */
final class Requirements {
    private Requirements() {}

    static void requireFits(Model model, Criterion criterion) {
        requireFitsRows(model, criterion);
        if (!model.hasRewards() && criterion.kind() != Criterion.Kind.REACH && criterion.terminalValues() == null) {
            throw new IllegalArgumentException("The model has no rewards, which this criterion needs. Choose some with"
                    + " withRewards, such as \"steps\" for 1 a step");
        }
    }

    /** For what needs no rewards. */
    static void requireFitsRows(Model model, Criterion criterion) {
        Uniformisation.requireFits(model, criterion);
        requireCovers("model", model.steps().orElse(0), criterion);
        if (criterion.lastTarget() >= model.states()) {
            throw new IllegalArgumentException(
                    "The target " + criterion.lastTarget() + " is not among the model's " + model.states() + " states");
        }
        if (criterion.lastAvoided() >= model.states()) {
            throw new IllegalArgumentException("The avoided state " + criterion.lastAvoided()
                    + " is not among the model's " + model.states() + " states");
        }
        if (model.holdsCosts() && !criterion.minimizes() && criterion.kind() != Criterion.Kind.REACH) {
            throw new IllegalArgumentException(
                    "The model holds costs, so its criterion must be minimised. To maximise them, call withCostsAsGains()");
        }
        double[] terminalValues = criterion.terminalValues();
        if (terminalValues == null) {
            return;
        }
        requireOnePerState(terminalValues, "terminal values", model);
        for (int state = 0; model.steps().isEmpty() && state < terminalValues.length; state++) {
            if (terminalValues[state] != 0 && model.actionCount(0, state) == 0) {
                throw new IllegalArgumentException(
                        "State '" + model.stateLabels().name(state)
                                + "' has no actions, so it ends the episode and its terminal value must be 0");
            }
        }
    }

    /** For what follows one chain, where nature's choices are not known. */
    static void requireNominal(Criterion criterion, String subject) {
        if (criterion.isRobust()) {
            throw new IllegalArgumentException(subject + " is not supported for the worst case of a robust criterion");
        }
    }

    static void requireDiagnosable(Model model, Criterion criterion) {
        if (!criterion.isDiscountedOrFinite()) {
            throw new IllegalArgumentException(
                    "Diagnostics need a discounted criterion or a finite horizon, not " + criterion);
        }
        requireFits(model, criterion);
        RowSource.checkIfForeign(model);
    }

    static void requireFits(Policy policy, Criterion criterion) {
        requireCovers("policy", policy.steps().orElse(0), criterion);
    }

    /** A count of 0 stands for any number of steps. */
    static void requireCovers(String subject, int steps, Criterion criterion) {
        if (steps > 0 && criterion.horizon().orElse(Integer.MAX_VALUE) > steps) {
            throw new IllegalArgumentException("The " + subject + " differs by step and covers " + steps
                    + (steps == 1 ? " step" : " steps") + ", so it needs a horizon of at most " + steps);
        }
    }

    static void requireOnePerState(double[] values, String what, Model model) {
        if (values.length != model.states()) {
            throw new IllegalArgumentException(
                    "There are " + values.length + " " + what + " for " + model.states() + " states");
        }
    }

    static void requireNoOverflow(Operator operator, Criterion criterion) {
        double steps = criterion.kind() == Criterion.Kind.SUM
                ? Math.min(
                        1 / (1 - criterion.discount()),
                        criterion.horizon().isPresent() ? criterion.horizon().getAsInt() : Double.MAX_VALUE)
                : 1;
        if (!(operator.facts().largestReward() * steps <= Rounding.LARGEST_VALUE)) {
            throw new IllegalArgumentException("With rewards as large as "
                    + operator.facts().largestReward() + ", values could pass 1e300. Scale the rewards down");
        }
    }
}
