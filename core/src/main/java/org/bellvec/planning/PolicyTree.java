package org.bellvec.planning;

import java.util.List;
import java.util.stream.Collectors;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.Support;
import org.bellvec.planning.tree.Loss;
import org.bellvec.planning.tree.Viper;
import org.bellvec.solver.driver.Resources;

/**
 * A policy in a few rules, with its proven loss against the optimum. The rules are the leaves of a decision tree over the parts of
 * the state, and over the step under a horizon. Exactly one holds in each state. Immutable and thread-safe.
 *
 * <p>The tree comes from a local search, so a better one of its size may exist. No bound rests on that search. The same input gives
 * the same tree on any number of threads.
 */
public final class PolicyTree {
    /** The most rules that can be asked for. */
    public static final int MOST_LEAVES = 100;

    /** How a {@link Condition} compares a part with its values. */
    public enum Relation {
        /** The part is at most the one value. */
        AT_MOST,
        /** The part is above the one value. */
        ABOVE,
        /** The part has one of the values. */
        AMONG,
        /** The part has none of the values. */
        NOT_AMONG
    }

    /**
     * A condition on one part, written as a policy file would write it.
     *
     * @param part its name: {@code state} in a model without parts, and {@code step} for the step, which here counts from 1
     * @param relation how it is compared
     * @param values a threshold, or labels of the part
     */
    public record Condition(String part, Relation relation, List<String> values) {
        /** Copies the values. */
        public Condition {
            values = List.copyOf(values);
        }

        @Override
        public String toString() {
            String listed = values.size() == 1 ? values.getFirst() : "one of {" + String.join(", ", values) + "}";
            return part
                    + switch (relation) {
                        case AT_MOST -> " <= ";
                        case ABOVE -> " > ";
                        case AMONG -> " is ";
                        case NOT_AMONG -> " is not ";
                    }
                    + listed;
        }
    }

    /**
     * One leaf of the tree.
     *
     * @param conditions all of which must hold. A tree of one leaf has none.
     * @param action the action's number
     * @param actionName its label, with the names of any parts
     * @param alwaysAllowed false if some state of this rule lacks the action, and takes a {@linkplain PolicyTree#substitute substitute}
     */
    public record Rule(List<Condition> conditions, int action, String actionName, boolean alwaysAllowed) {
        /** Copies the conditions. */
        public Rule {
            conditions = List.copyOf(conditions);
        }

        @Override
        public String toString() {
            String when = conditions.stream().map(Condition::toString).collect(Collectors.joining(" and "));
            return (when.isEmpty() ? "always " : "if " + when + " then ")
                    + actionName
                    + (alwaysAllowed ? "" : ", where allowed");
        }
    }

    private final Solution optimum;
    private final Viper.Result found;
    private final Loss loss;

    private PolicyTree(Model model, Solution optimum, Viper.Result found) {
        this.optimum = optimum;
        this.found = found;
        loss = new Loss(optimum, found.evaluation(), model.start());
    }

    /** Fits with the default options. */
    public static PolicyTree fit(Model model, Criterion criterion, int leaves) {
        return fit(model, criterion, leaves, SolveOptions.defaults());
    }

    /**
     * Solves the model, fits up to a dozen trees, evaluates each, and keeps the best. Under a horizon it holds the values of every
     * step twice.
     *
     * @param leaves the most rules, from 1 to {@link #MOST_LEAVES}
     * @param options for the solve and the evaluations. Only the solve has checkpoints.
     * @throws IllegalArgumentException for a total, or for reachability without a horizon
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public static PolicyTree fit(Model model, Criterion criterion, int leaves, SolveOptions options) {
        if (leaves < 1 || leaves > MOST_LEAVES) {
            throw new IllegalArgumentException("A tree has from 1 to " + MOST_LEAVES + " leaves, not " + leaves);
        }
        Support.RULES.require(model, criterion.query);
        if (model.actions() == 0) {
            throw new IllegalArgumentException("The model has no actions for rules to choose from");
        }
        Solution optimum = Planner.solve(model, criterion, options.withFirstStepOnly(false));
        Resources resources = options.settings.started().resources();
        resources.checkInterrupt();
        SolveOptions evaluating = new SolveOptions(options.settings.with(copy -> {
            copy.checkpoints = null;
            copy.progress = ProgressListener.NONE;
        }));
        Viper viper = new Viper(model, criterion.query, optimum, leaves, evaluating, resources);
        return new PolicyTree(model, optimum, viper.run(options.settings.progress()));
    }

    /** The rules, from the tree's left to its right. */
    public List<Rule> rules() {
        return List.copyOf(found.rules());
    }

    /**
     * Says in words what is taken where a rule's action is not allowed: the nearest allowed action. The distance is a sum over the
     * action's parts, of the points between two numbers, or 1 between two names. Of equally near actions, the first is taken.
     */
    public String substitute() {
        return found.substitution();
    }

    /** The rules as a policy, with an allowed action in every state that has one. The model must be open while it is used. */
    public Policy policy() {
        return found.evaluation().policy();
    }

    /** The values of following the rules. */
    public Solution evaluation() {
        return found.evaluation();
    }

    /** The optimal values and policy. */
    public Solution optimum() {
        return optimum;
    }

    /** From the model's start, the rules' true value is within this of the optimal one. It includes both solves' error bounds. */
    public double lossBound() {
        return loss.atStart;
    }

    /** The same from one state, at the first step. */
    public double lossBound(int state) {
        return loss.in(state);
    }

    /** The largest {@link #lossBound(int)} of any state. */
    public double worstLossBound() {
        return loss.in(loss.worstState);
    }

    /** The first state that has that bound. */
    public int worstState() {
        return loss.worstState;
    }

    /** The rules, one on each line. */
    @Override
    public String toString() {
        return found.rules().stream().map(Rule::toString).collect(Collectors.joining("\n"));
    }
}
