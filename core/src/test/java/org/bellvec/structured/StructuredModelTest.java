package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bellvec.backup.OperatorSource;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Outcome;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.runtime.RandomStream;
import org.bellvec.testing.Bounded;
import org.bellvec.testing.Fit;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StructuredModelTest {
    private static double[] row(Model model, int state, int action) {
        double[] row = new double[model.states()];
        model.forEachTransition(0, state, action, (next, probability, _, _) -> row[next] += probability);
        return row;
    }

    @Test
    void rowsAreThoseOfTheProblemMultipliedOut() {
        for (int seed = 0; seed < 150; seed++) {
            RandomProblem problem = new RandomProblem(seed, 4);
            Model model = problem.toModel();
            Table table = problem.table();
            for (int state = 0; state < table.states; state++) {
                List<Integer> actions = List.copyOf(table.rows(0, state).keySet());
                assertThat(model.actionCount(0, state)).as("seed %d", seed).isEqualTo(actions.size());
                for (int action = 0; action < table.actions; action++) {
                    assertThat(model.indexOfAction(0, state, action)).isEqualTo(actions.indexOf(action));
                }
                for (int slot = 0; slot < actions.size(); slot++) {
                    List<Table.Outcome> outcomes = table.rows(0, state).get(model.action(0, state, slot));
                    double[] expected = new double[table.states];
                    outcomes.forEach(outcome -> expected[outcome.next()] = outcome.probability());
                    assertThat(row(model, state, actions.get(slot)))
                            .as("seed %d", seed)
                            .isEqualTo(expected);
                    assertThat(model.reward(0, state, actions.get(slot)))
                            .as("seed %d", seed)
                            .isEqualTo(outcomes.getFirst().reward());
                }
            }
        }
    }

    @Test
    void everyPlannerIsWithinItsBoundOfTheExactAnswer() {
        for (int seed = 0; seed < 24; seed++) {
            RandomProblem problem = new RandomProblem(seed, 3);
            Bounded.assertPlannersAgree(problem.toModel(), problem.table(), seed);
        }
    }

    @Test
    @Tag("kernels")
    void wideProblemsAgreeWithTheirTables() {
        for (int seed = 0; seed < 40; seed++) {
            RandomProblem problem = new RandomProblem(seed, seed < 30 ? 5 : 7);
            Model model = problem.toModel();
            Model table = problem.table().toModel();
            for (Criterion criterion : List.of(Criterion.finiteHorizon(5), Criterion.discounted(0.9))) {
                Solution ours = Planner.solve(model, criterion);
                Solution theirs = Planner.solve(table, criterion);
                assertThat(ours.values())
                        .as("seed %d", seed)
                        .containsExactly(theirs.values(), within(ours.errorBound() + theirs.errorBound()));
            }
        }
    }

    @Test
    void samplesFollowTheRows() {
        Random random = new Random(1);
        Outcome outcome = new Outcome();
        for (int seed = 0; seed < 20; seed++) {
            RandomProblem problem = new RandomProblem(seed, 3);
            Model model = problem.toModel();
            int state = IntStream.range(0, model.states())
                    .filter(s -> model.actionCount(0, s) > 0)
                    .max()
                    .orElseThrow();
            int action = model.action(0, state, 0);
            long[] counts = new long[model.states()];
            for (int draw = 0; draw < 20_000; draw++) {
                model.sample(0, state, action, random, outcome);
                counts[outcome.next()]++;
            }
            double[] expected = new double[counts.length];
            problem.table().rows(0, state).get(action).forEach(each -> expected[each.next()] = each.probability());
            Fit.assertFits(counts, expected);
        }
    }

    /** The values come from loops by hand in NumPy, whose smallest cases agree with plain tables. */
    @ParameterizedTest
    @Tag("kernels")
    @CsvSource(delimiter = '|', textBlock = """
            service:capacity=50          | 1    | 0.450046705325
            service:capacity=5000        | 1    | 21.6883094104
            savings:wealth=30,incomes=4  | 0.98 | -68.5539603007
            savings:wealth=150,incomes=7 | 0.98 | -58.3086328355
            perishable:life=2            | 0.99 | 1603.59742676
            perishable:life=3            | 0.99 | 1542.69806115
            fleet:machines=3             | 0.98 | 214.892269247
            fleet                        | 0.98 | 389.402620001
            ward:beds=12                 | 1    | 5.25467165652
            ward                         | 1    | 9.75585120444
            battery:capacity=20,prices=3,winds=3 | 1 | 36310.4912934
            battery                      | 1    | 41353.0054851
            """)
    void builtInsHaveTheirKnownValues(String name, double discount, double value) {
        Model model = Catalog.create(name);
        Criterion criterion = model.steps().isPresent()
                ? Criterion.finiteHorizon(96)
                : discount < 1 ? Criterion.discounted(discount) : Criterion.average();
        Solution solution = Planner.solve(model, model.holdsCosts() ? criterion.minimized() : criterion);
        assertThat(solution.converged()).isTrue();
        assertThat(solution.value()).isCloseTo(value, within(solution.errorBound() + 1e-7));
        assertThat(solution.notes()).isEmpty();
    }

    @ParameterizedTest
    @Tag("kernels")
    @CsvSource(delimiter = '|', textBlock = """
            savings:wealth=301,incomes=13 | false
            perishable:life=4             | true
            fleet:machines=4              | true
            """)
    void bitsDependOnNeitherThreadsNorKernels(String name, boolean minimize) {
        Criterion criterion = minimize ? Criterion.discounted(0.95).minimized() : Criterion.discounted(0.95);
        Solution plain = Planner.solve(
                Catalog.create(name, ModelOptions.defaults().withThreads(1)),
                criterion,
                SolveOptions.defaults().withThreads(1).withKernels(Kernels.SCALAR));
        Solution fast = Planner.solve(
                Catalog.create(name, ModelOptions.defaults().withThreads(3)),
                criterion,
                SolveOptions.defaults().withThreads(3));
        assertThat(fast.values()).isEqualTo(plain.values());
        assertThat(IntStream.range(0, plain.states()))
                .allMatch(state ->
                        fast.policy().action(0, state) == plain.policy().action(0, state));
    }

    @Test
    void independentChainsAreNeverMultipliedOut() {
        MarkovChain chain = MarkovChain.rouwenhorst(20, 0.5, 1);
        StructuredProblem problem = builder -> {
            builder.action("wait", Points.range(0, 0));
            for (int part = 0; part < 4; part++) {
                builder.reward(builder.state("x" + part, chain));
            }
        };
        Model model = problem.toModel(
                Parameters.parse("chains"), ModelOptions.defaults().withMemoryLimit(30_000_000));
        assertThat(model.summary().transitions()).isEqualTo(160_000L * 160_000);
        // Each part's mean halves in each step.
        Solution solution = Planner.solve(model, Criterion.discounted(0.8));
        assertThat(solution.value())
                .isCloseTo(4 * chain.points().get(0) / (1 - 0.4), within(solution.errorBound() + 1e-12));
    }

    @Test
    void aShockThatIsReadInOneStateOnlyIsFound() {
        StructuredProblem problem = builder -> {
            Variable x = builder.state("x", Points.range(0, 9999));
            builder.action("wait", Points.range(0, 0));
            Variable noise = builder.shock("noise", Distribution.of(Points.range(0, 1), 0.25, 0.75));
            builder.reward(at -> at.get(x) == 7777 ? at.get(noise) : 0);
            builder.next(x, at -> at.get(x) == 1234 ? at.get(noise) : at.get(x));
        };
        Model model = problem.toModel();
        assertThat(model.reward(0, 7777, 0)).isEqualTo(0.75);
        assertThat(row(model, 1234, 0)).startsWith(0.25, 0.75, 0);
    }

    @Test
    void aSplitValueKeepsItsMeanAndIsReported() {
        StructuredProblem problem = builder -> {
            Variable x = builder.state("x", Points.of(0, 1, 4, 10));
            builder.action("wait", Points.range(0, 0));
            builder.reward(x);
            builder.next(x, at -> 0.3 * at.get(x));
            builder.start(x, 9);
        };
        Solution solution = Planner.solve(problem.toModel(), Criterion.discounted(0.5));
        assertThat(solution.value()).isCloseTo(10 / (1 - 0.15), within(solution.errorBound() + 1e-14));
        assertThat(solution.notes()).singleElement().asString().contains("discretised", "next x");
    }

    /** A checkpoint that 0.2.0 wrote for this problem holds this hash. */
    @Test
    void aFingerprintStaysAsItWasStored() {
        StructuredProblem ponds = problem -> {
            Points tonnes = Points.evenlySpaced(0, 10, 8);
            for (int i = 0; i < 3; i++) {
                Variable fish = problem.state("fish" + i, tonnes);
                Variable haul = problem.action("haul" + i, Points.range(0, 2));
                Variable left = problem.postDecision("left" + i, tonnes, at -> at.get(fish) - at.get(haul));
                Variable growth = problem.shock("growth" + i, Distribution.of(Points.of(1, 1.5), 0.5, 0.5));
                problem.allow(at -> at.get(left) >= 0);
                problem.reward(at -> at.get(haul) + at.get(left) * at.get(growth));
                problem.next(fish, at -> Math.min(10, at.get(left) * at.get(growth)));
                problem.terminal(at -> at.get(fish) == 10);
            }
        };
        long own = ponds.toModel()
                .unwrap(OperatorSource.class)
                .orElseThrow()
                .operator(0)
                .fingerprint();
        assertThat(RandomStream.key(0, own)).isEqualTo(0xa5e5d53c49fa5b2fL);
    }
}
