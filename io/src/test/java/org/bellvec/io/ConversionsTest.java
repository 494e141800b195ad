package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.bellvec.io.RandomRows.Kind;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Outcome;
import org.bellvec.model.StartDistribution;
import org.bellvec.planning.BudgetPlanner;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every question has the same answer after a conversion. The expected ones come from models that were built under one reward each,
 * and never met a file. States and actions are matched by name. Only the refusals that the manual lists are allowed.
 */
class ConversionsTest {
    private static final List<String> FORMATS = List.of("csv", "bvec", "npz", "drn", "umb");
    private static final int MODELS = Integer.getInteger("bellvec.conversions", 4);
    private static final int DRAWS = 400;

    @TempDir
    Path folder;

    private int files;

    @ParameterizedTest
    @EnumSource(Kind.class)
    void everyAnswerIsKept(Kind kind) throws IOException {
        Random random = new Random(kind.name().hashCode());
        for (int number = 0; number < MODELS; number++) {
            RandomRows rows = new RandomRows(kind, random);
            List<Map<String, Double>> expected = IntStream.rangeClosed(0, rows.rewards.size())
                    .mapToObj(index -> answers(rows, rows.paying(index)))
                    .toList();
            // Only a table gives other rewards to repeats, and only a builder gives sets.
            Model source = number % 2 == 0 ? rows.paying(0) : fromTable(rows);
            check(rows, source, null, expected);
            for (String format : FORMATS) {
                Path file = convert(rows, source, format);
                if (file != null) {
                    Model once = ModelFiles.read(file);
                    assertThat(once.stateSets().names().contains("goal"))
                            .isEqualTo(number % 2 == 0 && !format.equals("csv"));
                    if (readable(source).size() > 1) {
                        assertThat(once.rewardNames()).containsAll(readable(source));
                    }
                    check(rows, once, file, expected);
                    Path again = convert(rows, once, FORMATS.get(random.nextInt(FORMATS.size())));
                    if (again != null) {
                        check(rows, ModelFiles.read(again), null, expected);
                    }
                }
            }
        }
    }

    private Model fromTable(RandomRows rows) throws IOException {
        Model table = ModelFiles.read(Files.writeString(folder.resolve("table.csv"), rows.table()));
        assertThat(readable(table))
                .containsAll(
                        rows.kind == Kind.INTERVALS && !rows.paysByPair
                                ? List.of(rows.rewards.getFirst())
                                : rows.rewards);
        double[] start = new double[table.states()];
        for (int i = 0; i < rows.start.size(); i++) {
            start[state(rows, table, rows.start.stateAt(i))] = rows.start.probabilityAt(i);
        }
        return table.withStart(StartDistribution.of(start));
    }

    /** Under intervals, rewards that differ between repeats are refused unless they are chosen. */
    private static List<String> readable(Model model) {
        List<String> names = new ArrayList<>();
        for (String name : model.rewardNames()) {
            try {
                model.withRewards(name).summary();
                names.add(name);
            } catch (IllegalArgumentException refused) {
                assertThat(refused).hasMessageContaining("differ between intervals");
            }
        }
        return names;
    }

    /** Null if the format cannot hold the model. */
    private Path convert(RandomRows rows, Model model, String format) throws IOException {
        Path file = folder.resolve(files++ + "." + format);
        List<String> unfit = switch (rows.kind) {
            case PLAIN -> List.of();
            case BY_STEP -> List.of("npz", "drn", "umb");
            case INTERVALS -> List.of("npz", "bvec");
            case RATES -> List.of("npz", "drn");
        };
        if (unfit.contains(format)) {
            assertThatThrownBy(() -> ModelFiles.write(file, model)).hasMessageContaining("cannot hold");
            return null;
        }
        try {
            ModelFiles.write(file, model);
            return file;
        } catch (IllegalArgumentException refused) {
            assertThat(rows.kind == Kind.INTERVALS && !rows.paysByPair)
                    .as("%s", refused)
                    .isTrue();
            assertThat(refused).hasMessageContaining("DRN cannot hold rewards that differ");
            return null;
        }
    }

    /** With a file, each reward is also chosen as it is read. */
    private static void check(RandomRows rows, Model model, Path file, List<Map<String, Double>> expected)
            throws IOException {
        assertThat(model.holdsCosts()).isEqualTo(rows.costs);
        compare(rows, model, expected.getFirst());
        for (int index = 1; index < expected.size(); index++) {
            String name = index < rows.rewards.size() ? rows.rewards.get(index) : "steps";
            if (name.equals("steps") || readable(model).contains(name)) {
                compare(rows, model.withRewards(name), expected.get(index));
                if (file != null) {
                    FileOptions chosen =
                            FileOptions.defaults().withRewards(name).withOtherRewards(false);
                    compare(rows, ModelFiles.read(file, ModelOptions.defaults(), chosen), expected.get(index));
                }
            }
        }
        if (rows.kind == Kind.PLAIN && model.rewardNames().contains("wear")) {
            double limit =
                    (expected.get(1).get("least 0 start") + expected.get(1).get("most 0 start")) / 2 + 1e-3;
            Model wear = rows.paying(1);
            Model built = rows.paying(0).withNamedRewards("wear", (_, s, a, _) -> wear.reward(0, s, a));
            assertThat(withinBudget(model, limit)).isCloseTo(withinBudget(built, limit), within(1e-4));
        }
    }

    private static double withinBudget(Model model, double limit) {
        return BudgetPlanner.solve(model, Criterion.discounted(0.8).minimized(), Map.of("wear", limit))
                .value();
    }

    private static void compare(RandomRows rows, Model model, Map<String, Double> expected) {
        Map<String, Double> found = answers(rows, model);
        assertThat(found.keySet()).as("%s", rows.table()).isEqualTo(expected.keySet());
        expected.forEach((question, answer) -> assertThat(found.get(question))
                .as(() -> question + " of " + model.rewardName() + " in\n" + rows.table())
                .isCloseTo(answer, within(1e-5)));
    }

    private static int state(RandomRows rows, Model model, int original) {
        return model.stateLabels().indexOf(rows.states.get(original)).orElseThrow();
    }

    private static BitSet states(RandomRows rows, Model model, BitSet originals) {
        BitSet states = new BitSet();
        originals.stream().forEach(original -> states.set(state(rows, model, original)));
        return states;
    }

    private static List<Criterion> criteria(RandomRows rows, Model model) {
        BitSet goal = model.stateSets().names().contains("goal")
                ? model.stateSets().get("goal")
                : states(rows, model, rows.goal);
        BitSet avoided = states(rows, model, BitSet.valueOf(new long[] {2}));
        avoided.andNot(goal);
        double[] terminalValues = new double[model.states()];
        IntStream.range(0, rows.live).forEach(original -> terminalValues[state(rows, model, original)] = 7 - original);
        List<Criterion> stepwise = new ArrayList<>(List.of(
                Criterion.finiteHorizon(RandomRows.STEPS),
                Criterion.finiteHorizon(2, 0.5).withTerminalValues(terminalValues),
                Criterion.reach(goal, 2).avoiding(avoided)));
        List<Criterion> all = new ArrayList<>();
        if (rows.kind != Kind.BY_STEP) {
            all.add(rows.kind == Kind.RATES ? Criterion.discountedAtRate(0.3) : Criterion.discounted(0.8));
            all.addAll(List.of(Criterion.total(), Criterion.totalUntil(goal), Criterion.average()));
            all.addAll(List.of(Criterion.reach(goal), Criterion.reach(goal).avoiding(avoided)));
        }
        if (rows.kind != Kind.RATES) {
            all.addAll(stepwise);
            stepwise.addAll(rows.kind == Kind.BY_STEP ? List.of() : List.of(all.getFirst(), Criterion.reach(goal)));
            stepwise.forEach(each -> all.add(rows.kind == Kind.INTERVALS ? each.robust() : each.robust(0.3)));
        }
        return all;
    }

    /** A question that is refused has no answer. */
    private static Map<String, Double> answers(RandomRows rows, Model model) {
        Map<String, Double> answers = new TreeMap<>();
        List<Criterion> criteria = criteria(rows, model);
        for (int i = 0; i < criteria.size(); i++) {
            Criterion criterion = criteria.get(i);
            answer(rows, model, "most " + i, () -> Planner.solve(model, criterion), answers);
            answer(rows, model, "least " + i, () -> Planner.solve(model, criterion.minimized()), answers);
        }
        assertThat(answers).containsKey("least 0 start");
        for (int step = 0; rows.kind != Kind.RATES && step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                    addOutcomes(model, step, state, model.action(step, state, slot), answers);
                }
            }
        }
        return answers;
    }

    private static void answer(
            RandomRows rows, Model model, String question, Supplier<Solution> solve, Map<String, Double> answers) {
        try {
            Solution solution = solve.get();
            answers.put(question + " start", solution.value());
            for (int original = 0; original < rows.states.size(); original++) {
                answers.put(question + " from " + original, solution.value(state(rows, model, original)));
            }
        } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageContaining("holds costs");
        }
    }

    /** The distribution that a simulation draws from, and that draws do follow it. */
    private static void addOutcomes(Model model, int step, int state, int action, Map<String, Double> answers) {
        Labels names = model.stateLabels();
        String pair =
                step + " " + names.name(state) + " " + model.actionLabels().name(action) + " to ";
        Map<String, Double> listed = new TreeMap<>();
        model.forEachTransition(
                step,
                state,
                action,
                (next, probability, reward, done) ->
                        listed.merge(pair + names.name(next) + " " + reward + " " + done, probability, Double::sum));
        answers.putAll(listed);
        Map<String, Double> drawn = new TreeMap<>();
        Random random = new Random(state);
        Outcome outcome = new Outcome();
        for (int draw = 0; draw < DRAWS; draw++) {
            model.sample(step, state, action, random, outcome);
            drawn.merge(
                    pair + names.name(outcome.next()) + " " + outcome.reward() + " " + outcome.done(),
                    1.0 / DRAWS,
                    Double::sum);
        }
        assertThat(listed.keySet()).containsAll(drawn.keySet());
        listed.forEach(
                (key, probability) -> assertThat(drawn.getOrDefault(key, 0.0)).isCloseTo(probability, within(0.125)));
    }
}
