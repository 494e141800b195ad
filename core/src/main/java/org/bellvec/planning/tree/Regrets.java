package org.bellvec.planning.tree;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.planning.recipe.Query;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Team;
import org.bellvec.solver.driver.Resources;

/** Works out what each candidate action loses against the best of them, within a fixed amount of work. */
final class Regrets {
    private static final int MOST_CANDIDATES = 128;
    private static final int FEWEST_SITUATIONS = 1 << 10;
    private static final int MOST_SITUATIONS = 1 << 14;

    /** For one table, in transitions listed. A row costs {@link #ROW} of them, and so does a draw from it. */
    private static final double WORK = 1 << 28;

    private static final int ROW = 64;
    /** These stand in for a row that would take longer to list. */
    private static final int DRAWS = 64;
    /** Action values that are this close, as a share of their size, differ by rounding. */
    private static final double TIE = 1e-13;

    private final Model model;
    private final Query criterion;
    private final NearestAction nearest;
    private final Resources resources;
    private final boolean draws;

    final double rowLength;
    /** How many situations a table may have. */
    final int situations;

    Regrets(Model model, Query criterion, NearestAction nearest, Resources resources) {
        this.model = model;
        this.criterion = criterion;
        this.nearest = nearest;
        this.resources = resources;
        ModelSummary summary = model.summary();
        rowLength = (double) summary.transitions() / (double) Math.max(1, summary.pairs());
        draws = rowLength > DRAWS * ROW && (criterion.isDiscountedOrFinite() || criterion.isAverage());
        double allowed =
                (double) summary.pairs() / model.states() / model.steps().orElse(1);
        double search = nearest.inLine || allowed == model.actions() ? 0 : allowed;
        double each = Math.min(model.actions(), MOST_CANDIDATES) * (ROW + search + (draws ? DRAWS * ROW : rowLength));
        situations = Math.clamp((long) (WORK / each), FEWEST_SITUATIONS, MOST_SITUATIONS);
    }

    /** Ascending. Of many actions, a quarter are spread evenly, and the rest are quantiles of those that the policy takes. */
    int[] candidates(Policy policy, Visits visits) {
        int actions = model.actions();
        if (actions <= MOST_CANDIDATES) {
            return IntStream.range(0, actions).toArray();
        }
        double[] use = new double[actions];
        for (long situation : visits.situations()) {
            use[policy.action(Visits.step(situation), Visits.state(situation))] += visits.weight(situation);
        }
        // Roots let in the rare actions too.
        Arrays.setAll(use, action -> Math.sqrt(use[action]) + (action == 0 ? 0 : use[action - 1]));
        int quantiles = MOST_CANDIDATES * 3 / 4;
        int even = MOST_CANDIDATES - quantiles;
        IntStream used = IntStream.range(0, quantiles)
                .map(i -> Arrays.binarySearch(use, (i + 0.5) / quantiles * use[actions - 1]))
                .map(found -> found < 0 ? -found - 1 : found);
        IntStream spread = IntStream.range(0, even).map(i -> (int) (i * (actions - 1L) / (even - 1)));
        return IntStream.concat(used, spread).distinct().sorted().toArray();
    }

    /** By situation and candidate, from the sum of the solutions' action values. */
    double[][] table(long[] situations, int[] candidates, List<Solution> solutions) {
        double[][] table = new double[situations.length][];
        try (Team team = resources.team(situations.length / 64)) {
            team.run(situations.length, (i, _) -> table[i] = row(situations[i], candidates, solutions));
        }
        return table;
    }

    private double[] row(long situation, int[] candidates, List<Solution> solutions) {
        int step = Visits.step(situation);
        int state = Visits.state(situation);
        Int2DoubleOpenHashMap known = new Int2DoubleOpenHashMap();
        double[] row = new double[candidates.length];
        for (int column = 0; column < row.length; column++) {
            resources.checkInterrupt();
            int action = nearest.to(candidates[column], step, state);
            if (!known.containsKey(action)) {
                for (Solution solution : solutions) {
                    known.addTo(action, draws ? drawn(solution, situation, action) : solution.q(step, state, action));
                }
            }
            row[column] = criterion.sign() * known.get(action);
        }
        double best = Arrays.stream(row).max().orElseThrow();
        Arrays.setAll(row, column -> best - row[column] > TIE * Math.abs(best) ? best - row[column] : 0);
        return row;
    }

    /** All actions of a situation get the same random numbers, so that much of the noise cancels between them. */
    private double drawn(Solution solution, long situation, int action) {
        int step = Visits.step(situation);
        int state = Visits.state(situation);
        RandomStream random = new RandomStream(0, "rules' outcomes", situation);
        Outcome outcome = new Outcome();
        double sum = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            model.sample(step, state, action, random, outcome);
            sum += outcome.done() ? 0 : later(solution, step + 1, outcome.next());
        }
        return model.reward(step, state, action) / model.uniformRate().orElse(1) + criterion.discount() * sum / DRAWS;
    }

    private double later(Solution solution, int step, int state) {
        if (criterion.isAverage()) {
            return solution.bias(state);
        }
        return step == criterion.steps() ? criterion.terminalValue(state) : solution.value(step, state);
    }
}
