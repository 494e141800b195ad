package org.bellvec.linear;

import java.util.List;
import org.bellvec.common.Kernels;
import org.bellvec.linear.elimination.Span;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.BellmanError;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Patience;
import org.bellvec.tabular.Pairs;
import org.bellvec.tabular.Uninterrupted;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * Tests the two assumptions that learning with a class of Q-functions rests on, over a finite horizon. Each test returns
 * its residual, the largest absolute error at any step and pair, which is 0 up to rounding where the assumption holds.
 * Thread-safe. An interrupt ends a test with a {@link java.util.concurrent.CancellationException}.
 */
public final class FunctionClasses {
    private FunctionClasses() {}

    /** How far Q* is from the nearest member of a finite class. */
    public static double realizability(Model model, Criterion criterion, List<? extends ActionValues> candidates) {
        return nearest(
                model,
                criterion,
                tabulate(model, criterion, Uninterrupted.solve(model, criterion, Kernels.AUTO)),
                candidates);
    }

    /** How far the backup of the worst member of {@code candidates} is from the nearest member of {@code helpers}. */
    public static double completeness(
            Model model,
            Criterion criterion,
            List<? extends ActionValues> candidates,
            List<? extends ActionValues> helpers) {
        return candidates.stream()
                .mapToDouble(f -> nearest(model, criterion, backup(model, criterion, f), helpers))
                .max()
                .orElse(0);
    }

    /** How far Q* is from its least-squares fit by the features. It costs O(SAd²) a step. */
    public static double realizability(Model model, Criterion criterion, Features features) {
        Solution optimum = Uninterrupted.solve(model, criterion, Kernels.AUTO);
        double residual = 0;
        for (int step = 0; step < horizon(criterion); step++) {
            Span span = new Span(model, features, step);
            residual = Math.max(residual, CommonOps_DDRM.elementMaxAbs(span.residual(span.column(optimum))));
        }
        return residual;
    }

    /**
     * How far r + Pg is from its least-squares fit by the features, for the worst g with values in [−1, 1]. It is 0
     * exactly when the model is linear in them. It builds P, in O(S²A) memory.
     */
    public static double completeness(Model model, Criterion criterion, Features features) {
        double residual = 0;
        for (int step = 0; step < horizon(criterion); step++) {
            Span span = new Span(model, features, step);
            DMatrixRMaj errors = span.residual(span.rewardsAndTransitions());
            CommonOps_DDRM.abs(errors);
            residual = Math.max(residual, CommonOps_DDRM.elementMax(CommonOps_DDRM.sumRows(errors, null)));
        }
        return residual;
    }

    /** The dimension that the features of a step's pairs really span. */
    public static int rank(Model model, Features features, int step) {
        return new Span(model, features, step).rank();
    }

    /** The Bellman backup r + γP·max f of a Q-function, as a table. Such backups make a class complete. */
    public static ActionValues backup(Model model, Criterion criterion, ActionValues f) {
        BellmanError error = BellmanError.of(model, criterion, f);
        return tabulate(
                model, criterion, (step, state, action) -> f.q(step, state, action) - error.at(step, state, action));
    }

    /** A copy of a Q-function that answers from a table, such as of a {@link Solution}, which visits a row on each call. */
    public static ActionValues tabulate(Model model, Criterion criterion, ActionValues f) {
        int horizon = horizon(criterion);
        Pairs pairs = new Pairs(model, horizon, Double.BYTES);
        double[][] table = pairs.newTable(horizon);
        Patience patience = new Patience();
        for (int step = 0; step < horizon; step++) {
            for (int state = 0; state < model.states(); state++) {
                patience.check();
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    table[step][pairs.first(step, state) + slot] = f.q(step, state, model.action(step, state, slot));
                }
            }
        }
        return (step, state, action) -> {
            int slot = model.indexOfAction(step, state, action);
            if (slot < 0) {
                throw new IllegalArgumentException("State " + state + " has no action " + action);
            }
            return table[step][pairs.first(step, state) + slot];
        };
    }

    private static double nearest(
            Model model, Criterion criterion, ActionValues target, List<? extends ActionValues> members) {
        return members.stream()
                .mapToDouble(member -> distance(model, criterion, target, member))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private static double distance(Model model, Criterion criterion, ActionValues a, ActionValues b) {
        double largest = 0;
        for (int step = 0; step < horizon(criterion); step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    Interrupted.check();
                    int action = model.action(step, state, slot);
                    largest = Math.max(largest, Math.abs(a.q(step, state, action) - b.q(step, state, action)));
                }
            }
        }
        return largest;
    }

    private static int horizon(Criterion criterion) {
        return criterion
                .horizon()
                .orElseThrow(() -> new IllegalArgumentException("Classes of Q-functions need a finite horizon"));
    }
}
