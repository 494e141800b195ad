package org.bellvec.planning;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.recipe.OtherRewards;
import org.bellvec.planning.recipe.Recipes;

/**
 * Finds optimal policies and evaluates given ones.
 *
 * <p>Every result carries a bound on its error that holds in floating point. The same model, criterion and method give
 * the same bits on any number of threads and with either kind of kernels. Calls share no state, print nothing, and
 * answer an interrupt with the result so far. A sweep costs O(transitions). Value iteration needs about ln(1/((1−γ)ε))/(1−γ) of them at worst, and a horizon needs
 * H. A criterion or policy that does not fit the model throws
 * {@link IllegalArgumentException}.
 */
public final class Planner {
    private Planner() {}

    /** Solves with the default options. */
    public static Solution solve(Model model, Criterion criterion) {
        return solve(model, criterion, SolveOptions.defaults());
    }

    /** Finds the optimal values and a policy that attains them. */
    public static Solution solve(Model model, Criterion criterion, SolveOptions options) {
        return new Solution(Recipes.solve(model, criterion.query, options.settings));
    }

    /**
     * Solves one model under each of several criteria, and returns the solutions in their order, each with its own bound.
     * The options may not have checkpoints.
     */
    public static List<Solution> solveEach(Model model, List<Criterion> criteria, SolveOptions options) {
        return solveAll(Collections.nCopies(criteria.size(), model), criteria, options);
    }

    /**
     * Solves one model's transitions under each of several reward tables, as {@link #solveEach(Model, List, SolveOptions)} does
     * under several criteria. A table is copied. It has r(s,a) at {@code [state][action]}, in place of the model's own rewards; the
     * entry of an action that a state lacks is not read.
     */
    public static List<Solution> solveEach(
            Model model, Criterion criterion, List<double[][]> rewards, SolveOptions options) {
        List<Model> models = IntStream.range(0, rewards.size())
                .mapToObj(index -> model.withRewards(new OtherRewards(model, rewards.get(index), index)))
                .toList();
        return solveAll(models, Collections.nCopies(models.size(), criterion), options);
    }

    /** Evaluates with the default options. */
    public static Solution evaluate(Model model, Criterion criterion, Policy policy) {
        return evaluate(model, criterion, policy, SolveOptions.defaults());
    }

    /**
     * Finds the values of a policy. {@link Method#VALUE_ITERATION} asks for plain fixed-point iteration; any other
     * method lets it be accelerated.
     */
    public static Solution evaluate(Model model, Criterion criterion, Policy policy, SolveOptions options) {
        return new Solution(Recipes.evaluate(model, criterion.query, policy, options.settings));
    }

    /** Verifies with the default options. */
    public static Verification verify(Model model, Criterion criterion, double[] values) {
        return verify(model, criterion, values, SolveOptions.defaults());
    }

    /**
     * Proves how far a value for each state, from any solver or learner, is from the optimal one. Under a horizon they are those of
     * the first step. The bound passes the true distance by at most about twice the options' tolerance.
     */
    public static Verification verify(Model model, Criterion criterion, double[] values, SolveOptions options) {
        return new Verification(model, criterion, values, options);
    }

    private static List<Solution> solveAll(List<Model> models, List<Criterion> criteria, SolveOptions options) {
        return Recipes.solveEach(
                        models,
                        criteria.stream().map(criterion -> criterion.query).toList(),
                        options.settings)
                .stream()
                .map(Solution::new)
                .toList();
    }
}
