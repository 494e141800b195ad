package org.bellvec.bench;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import org.bellvec.catalog.Catalog;
import org.bellvec.io.ModelFiles;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.model.StartDistribution;
import org.bellvec.planning.BudgetPlanner;
import org.bellvec.planning.BudgetedSolution;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;

/**
 * Solves within budgets beside HiGHS, which gets the linear program over occupancies. The start is uniform, and so is each pair's
 * cost in each budget. A limit lies halfway between the use of the best policy and that of the one with the least total cost.
 */
final class Budgets {
    /** Each of HiGHS's two methods is stopped after this long, or after that many times bellvec's time if that is more. */
    private static final double LEAST_SECONDS = 60;

    private static final double MOST_RATIO = 12;
    private static final int SMALL_MODELS = 24;

    private final Model model;
    private final Criterion criterion;
    private final SortedMap<String, Double> limits = new TreeMap<>();

    private Budgets(Model plain, Criterion criterion, int count) {
        this.criterion = criterion;
        double[] start = new double[plain.states()];
        Arrays.fill(start, 1.0 / start.length);
        Model named = plain.withStart(StartDistribution.of(start));
        int actions = plain.actions();
        double[] total = new double[plain.states() * actions];
        Random random = new Random(1);
        for (int budget = 0; budget < count; budget++) {
            double[] costs = random.doubles(total.length).toArray();
            Arrays.setAll(total, pair -> total[pair] + costs[pair]);
            named = named.withNamedRewards("cost" + budget, (_, state, action, _) -> costs[state * actions + action]);
        }
        model = named;
        Policy best = Planner.solve(model, criterion).policy();
        Policy frugal = Planner.solve(
                        model.withRewards((_, state, action, _) -> total[state * actions + action]),
                        criterion.minimized())
                .policy();
        model.rewardNames().forEach(name -> limits.put(name, (use(name, best) + use(name, frugal)) / 2));
    }

    private double use(String name, Policy policy) {
        return Planner.evaluate(model.withRewards(name), criterion, policy).value();
    }

    static void print(String python) throws IOException, InterruptedException {
        Peer highs = new Peer(List.of(python, "bench/budgets.py"));
        printAgreement(highs);
        Timing.printRow(
                "%n| Model | Criterion | Budgets | HiGHS | bellvec | Its bound | Difference | Ratio | Target |%n|---|---|---|---|---|---|---|---|---|");
        String garnet = "garnet:states=100000,actions=4,branching=5";
        printRow(highs, garnet, Criterion.discounted(0.99), 1);
        printRow(highs, garnet, Criterion.discounted(0.99), 3);
        printRow(highs, garnet, Criterion.average(), 1);
        printRow(highs, "grid:size=317", Criterion.discounted(0.99), 1);
        printRow(highs, "forest:states=100000", Criterion.discounted(0.99), 1);
    }

    static void printAgreement(Peer highs) throws IOException, InterruptedException {
        double difference = 0;
        double bound = 0;
        for (int seed = 1; seed <= SMALL_MODELS; seed++) {
            try (Model model = Catalog.create("garnet:states=" + 15 * seed + ",actions=4,branching=5,seed=" + seed)) {
                Budgets problem = new Budgets(
                        model,
                        seed % 3 == 0 ? Criterion.average() : Criterion.discounted(seed % 3 == 1 ? 0.9 : 0.999),
                        1 + seed % 4);
                BudgetedSolution ours = problem.solve();
                difference = Math.max(
                        difference,
                        Math.abs(ours.value()
                                - Double.parseDouble(
                                        problem.ask(highs, LEAST_SECONDS).get(2))));
                bound = Math.max(bound, ours.errorBound());
            }
        }
        Timing.printRow(
                "On %d small random models with 1 to 4 budgets, the values differ from those of HiGHS by at most %.1e. The largest bound is %.1e.",
                SMALL_MODELS, difference, bound);
    }

    static void printRow(Peer highs, String name, Criterion criterion, int count)
            throws IOException, InterruptedException {
        try (Model model = Catalog.create(name)) {
            Budgets problem = new Budgets(model, criterion, count);
            BudgetedSolution ours = problem.solve();
            double seconds = Timing.bestSeconds(problem::solve);
            List<String> answer = problem.ask(highs, Math.max(LEAST_SECONDS, MOST_RATIO * seconds));
            double theirs = Double.parseDouble(answer.get(1));
            double difference = Math.abs(ours.value() - Double.parseDouble(answer.get(2)));
            String over = Double.isNaN(difference) ? "over " : "";
            Timing.printRow(
                    "| %s | %s | %d | %s%.3g s, %s | %.3g s, %d solves | %.0e | %.0e | %s%.1f | 10 |",
                    name,
                    criterion,
                    count,
                    over,
                    theirs,
                    answer.get(0),
                    seconds,
                    ours.iterations(),
                    ours.errorBound(),
                    difference,
                    over,
                    theirs / seconds);
        }
    }

    private BudgetedSolution solve() {
        return BudgetPlanner.solve(model, criterion, limits);
    }

    private List<String> ask(Peer highs, double seconds) throws IOException, InterruptedException {
        Path file = Files.createTempFile("model", ".npz");
        Path costs = Files.createTempFile("costs", ".bin");
        try {
            ModelFiles.write(file, model);
            writeCosts(costs);
            List<String> words = new ArrayList<>();
            Collections.addAll(
                    words,
                    file.toString(),
                    costs.toString(),
                    Double.toString(criterion.discount()),
                    Double.toString(seconds));
            limits.values().forEach(limit -> words.add(limit.toString()));
            return highs.ask(words.toArray(String[]::new));
        } finally {
            Files.delete(file);
            Files.delete(costs);
        }
    }

    /** By budget, state and action. */
    private void writeCosts(Path file) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (String name : limits.keySet()) {
                Model view = model.withRewards(name);
                for (int state = 0; state < model.states(); state++) {
                    for (int action = 0; action < model.actions(); action++) {
                        out.writeDouble(model.indexOfAction(0, state, action) < 0 ? 0 : view.reward(0, state, action));
                    }
                }
            }
        }
    }
}
