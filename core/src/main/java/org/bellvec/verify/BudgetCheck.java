package org.bellvec.verify;

import java.util.List;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.RewardFunction;

/**
 * Weak duality. At any prices λ ≥ 0, a policy within the limits L earns at most λ·L more than the best value of the rewards less
 * the priced uses. The policy that was found is held to each limit by a bound of its own.
 */
public final class BudgetCheck {
    private BudgetCheck() {}

    /**
     * One limit, with what is claimed of it.
     *
     * @param view the model, paying the budget's rewards
     * @param excess how far the policy's use may pass the limit
     * @param use an upper side for the policy's values in the view
     */
    public record Budget(Model view, double limit, double excess, double price, Witness.Side use) {}

    /**
     * Confirms the uses, that no policy within the limits beats the dual bound, and that none within the limits and their excesses
     * beats the value by more than the error bound.
     *
     * @param priced an upper side for the optimal values of the priced rewards, in the question's sign
     * @throws Rejection if the witnesses do not prove that
     */
    public static void confirm(
            Question question,
            Policy policy,
            List<Budget> budgets,
            Witness.Side priced,
            double dualBound,
            double value,
            double errorBound) {
        Model paying = question.model().withRewards(new PricedRewards(question, budgets));
        Ball dual = Ball.of(Checker.aboveFromStart(question.about(paying, 1), null, priced));
        Ball excesses = new Ball();
        for (Budget budget : budgets) {
            double use = Checker.aboveFromStart(question.about(budget.view, 1), policy, budget.use);
            if (!(budget.price >= 0 && Checker.excess(use, budget.limit) <= budget.excess)) {
                throw new Rejection("it proves a use of only " + use + ", for a limit of " + budget.limit);
            }
            dual.addProduct(budget.price, budget.limit);
            excesses.addProduct(budget.price, budget.excess);
        }
        if (!(dual.above() <= question.sign() * dualBound)
                || !(dual.addProduct(excesses, 1).add(-question.sign() * value).above() <= errorBound)) {
            throw new Rejection("it does not prove the dual bound");
        }
    }

    /** A pair's expected reward less its priced uses, rounded up. It remembers the last pair, whose outcomes all ask for it. */
    private static final class PricedRewards implements RewardFunction {
        private final Question question;
        private final List<Budget> budgets;
        private long pair = -1;
        private double reward;

        PricedRewards(Question question, List<Budget> budgets) {
            this.question = question;
            this.budgets = budgets;
        }

        @Override
        public double reward(int step, int state, int action, int next) {
            if (pair != (((long) state << Integer.SIZE) | action)) {
                pair = ((long) state << Integer.SIZE) | action;
                Ball sum = new Ball().addProduct(mean(question.model(), state, action), question.sign());
                budgets.forEach(budget -> sum.addProduct(mean(budget.view, state, action), -budget.price));
                reward = sum.above();
            }
            return reward;
        }

        private static Ball mean(Model view, int state, int action) {
            Ball sum = new Ball();
            Ball weight = new Ball();
            view.forEachTransition(0, state, action, (_, probability, paid, _) -> {
                sum.addProduct(probability, paid);
                weight.add(probability);
            });
            return sum.divide(weight);
        }
    }
}
