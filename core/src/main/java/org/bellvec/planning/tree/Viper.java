package org.bellvec.planning.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bellvec.common.ProgressListener;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.PolicyTree;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.recipe.Query;
import org.bellvec.runtime.RandomStream;
import org.bellvec.solver.driver.Resources;

/**
 * Fits trees to an optimal policy and keeps the best, after VIPER (Bastani, Pu and Solar-Lezama 2018). A policy's loss is the sum
 * of its regrets under the optimal action values, weighted by its own visits. So each tree is fitted on the visits of those before.
 *
 * <p>Those regrets assume that the optimal policy takes over after one step. The later rounds therefore add the action values of the
 * best tree so far, which know that it will go on making mistakes.
 */
public final class Viper {
    private static final int IMITATING_ROUNDS = 4;
    private static final int ROUNDS = 12;

    private record Trial(TreePolicy policy, Loss loss) {
        double worst() {
            return loss.in(loss.worstState);
        }

        double score() {
            return loss.atStart + VisitCounter.ELSEWHERE * worst();
        }

        /** Where the solves cannot tell two trees apart, the smaller wins. */
        boolean beats(Trial other) {
            return Math.abs(score() - other.score()) <= Math.min(loss.error(), other.loss.error())
                    ? policy.tree().leaves() < other.policy.tree().leaves()
                    : score() < other.score();
        }
    }

    private final Model model;
    private final Solution optimum;
    private final Criterion criterion;
    private final SolveOptions options;
    private final Resources resources;
    private final int mostLeaves;
    private final List<Part> parts;
    private final NearestAction nearest;
    private final Regrets regrets;
    private final VisitCounter counter;
    private final RandomStream random = new RandomStream(0, "rules", 0);

    /** The rules that were kept, their values at every step, and what is done where one's action is not allowed. */
    public record Result(List<PolicyTree.Rule> rules, Solution evaluation, String substitution) {}

    /** The optimum has the values of every step, and the options are for the evaluations. */
    public Viper(
            Model model, Query query, Solution optimum, int mostLeaves, SolveOptions options, Resources resources) {
        this.model = model;
        this.optimum = optimum;
        this.mostLeaves = mostLeaves;
        this.options = options;
        this.resources = resources;
        criterion = optimum.criterion();
        parts = new ArrayList<>(Part.of(model.stateLabels(), "state"));
        criterion.horizon().ifPresent(horizon -> parts.add(Part.step(horizon)));
        nearest = new NearestAction(model);
        regrets = new Regrets(model, query, nearest, resources);
        counter = new VisitCounter(model, query, regrets.rowLength, resources, random);
    }

    public Result run(ProgressListener progress) {
        Visits visits = counter.of(optimum.policy());
        int[] candidates = regrets.candidates(optimum.policy(), visits);
        Trial best = evaluate(fit(new Tree.Leaf(candidates[0]), visits, candidates, List.of(optimum)));
        TreePolicy last = best.policy;
        Set<Tree> tried = new HashSet<>(Set.of(last.tree()));
        for (int round = 1; round < ROUNDS && best.worst() > 2 * best.loss.error(); round++) {
            progress.onProgress("Fitting rules", (double) round / ROUNDS);
            visits = new Visits().add(0.5, visits).add(0.5, counter.of(last));
            List<Solution> values = round < IMITATING_ROUNDS ? List.of(optimum) : List.of(optimum, inFull(best));
            last = fit(best.policy.tree(), visits, candidates, values);
            if (tried.add(last.tree())) {
                Trial trial = evaluate(last);
                best = trial.beats(best) ? trial : best;
            }
        }
        return new Result(new RuleWriter(model, best.policy).rules(), inFull(best), nearest.description());
    }

    private TreePolicy fit(Tree earlier, Visits visits, int[] candidates, List<Solution> values) {
        Visits kept = visits.thinned(regrets.situations, random);
        long[] situations = kept.situations();
        double[] weights = Arrays.stream(situations).mapToDouble(kept::weight).toArray();
        double[][] table = regrets.table(situations, candidates, values);
        Tree tree = new Cart(Sample.of(parts, situations), weights, candidates, table, mostLeaves).fit(earlier);
        return new TreePolicy(tree, parts, nearest, criterion.horizon());
    }

    private Trial evaluate(TreePolicy policy) {
        return new Trial(policy, new Loss(optimum, evaluate(policy, true), model.start()));
    }

    /** Trials keep one step of a horizon, so that no more than two solutions have all. */
    private Solution inFull(Trial trial) {
        return criterion.horizon().isPresent() ? evaluate(trial.policy, false) : trial.loss.evaluation;
    }

    private Solution evaluate(TreePolicy policy, boolean firstStepOnly) {
        Solution evaluation = Planner.evaluate(model, criterion, policy, options.withFirstStepOnly(firstStepOnly));
        resources.checkInterrupt();
        return evaluation;
    }
}
