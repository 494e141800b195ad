package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.bellvec.backup.OperatorSource;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Method;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EliminationTest {
    private static final SolveOptions SCALAR =
            SolveOptions.defaults().withThreads(1).withKernels(Kernels.SCALAR);

    private static double workPerPair(Model model) {
        return (double) model.unwrap(OperatorSource.class)
                        .orElseThrow()
                        .operator(0)
                        .work()
                * model.steps().orElse(1)
                / (double) model.summary().pairs();
    }

    private static void assertSame(Model model, Model table, Criterion criterion, int seed) {
        Solution ours = Planner.solve(model, criterion);
        Solution theirs = Planner.solve(table, criterion);
        double error = ours.errorBound() + theirs.errorBound();
        assertThat(ours.values()).as("seed %d", seed).containsExactly(theirs.values(), within(error));
        assertThat(Planner.evaluate(table, criterion, ours.policy()).values())
                .as("seed %d", seed)
                .containsExactly(theirs.values(), within(ours.policyLossBound() + 1e-6));
        assertThat(Planner.evaluate(model, criterion, theirs.policy()).values())
                .as("seed %d", seed)
                .containsExactly(theirs.values(), within(theirs.policyLossBound() + 1e-6));
        assertThat(Planner.solve(model, criterion, SCALAR).values())
                .as("seed %d", seed)
                .isEqualTo(ours.values());
    }

    @Test
    @Tag("kernels")
    void looselyLinkedProblemsAgreeWithTheirTables() {
        int eliminated = 0;
        int seeds = Integer.getInteger("seeds", 40);
        for (int seed = 0; seed < seeds; seed++) {
            SeparableProblem problem = new SeparableProblem(seed);
            Model model = problem.toModel();
            Model table = problem.table(true).toModel();
            Criterion criterion =
                    problem.steps > 0 ? Criterion.finiteHorizon(problem.steps, 0.5) : Criterion.discounted(0.75);
            assertSame(model, table, seed % 2 == 0 ? criterion : criterion.minimized(), seed);
            assertThat(model.summary().pairs()).isEqualTo(table.summary().pairs());
            assertThat(model.summary().lowestReward())
                    .as("seed %d", seed)
                    .isBetween(
                            table.summary().lowestReward() - 1e-11,
                            table.summary().lowestReward());
            assertThat(model.summary().highestReward())
                    .as("seed %d", seed)
                    .isBetween(table.summary().highestReward(), table.summary().highestReward() + 1e-11);
            if (seed % 8 == 0) {
                assertSame(model.withRewards("first"), problem.table(false).toModel(), criterion, seed);
            }
            eliminated += workPerPair(model) < 35 ? 1 : 0;
        }
        assertThat(eliminated).isGreaterThan(seeds / 2);
    }

    /** Units that share a crew, with a set-up cost. Each formula counts its calls. */
    private static Model plant(int units, LongAdder calls) {
        StructuredProblem problem = builder -> {
            List<Variable> works = new ArrayList<>();
            for (int unit = 0; unit < units; unit++) {
                Variable wear = builder.state("wear" + unit, Points.range(0, 2));
                Variable work = builder.action("work" + unit, Points.range(0, 1));
                Variable left = builder.postDecision("left" + unit, wear.points(), at -> {
                    calls.increment();
                    return at.get(wear) * (1 - at.get(work));
                });
                Variable use = builder.shock("use" + unit, Distribution.uniform(Points.range(0, 1)));
                builder.next(wear, at -> Math.min(2, at.get(left) + at.get(use)));
                builder.cost(at -> {
                    calls.increment();
                    return at.get(wear) * at.get(wear) + at.get(work);
                });
                works.add(work);
            }
            Formula busy = at -> {
                calls.increment();
                return works.stream().mapToDouble(at::get).sum();
            };
            builder.allow(at -> busy.of(at) <= 7);
            builder.cost(at -> busy.of(at) > 0 ? 3 : 0);
        };
        return problem.toModel();
    }

    @Test
    void aSharedCrewAndSetUpCostNoPassOverThePairs() {
        LongAdder calls = new LongAdder();
        Model model = plant(10, calls);
        assertThat(model.summary().pairs()).isGreaterThan(50_000_000);
        assertThat(calls.sumThenReset()).isLessThan(10_000);
        assertThat(workPerPair(model)).isLessThan(1);
        assertThat(Planner.solve(model, Criterion.discounted(0.9).minimized()).converged())
                .isTrue();
        assertThat(calls.sum()).isZero();
    }

    /** Units that share nothing are worth the sum of their values. So many states are swept in batches, one for each point of the last. */
    @Test
    @Tag("kernels")
    void aProblemThatIsSweptInBatchesIsWorthTheSumOfItsUnits() {
        int[] sizes = {7, 9, 6, 11, 13};
        Criterion criterion = Criterion.finiteHorizon(6).minimized();
        double[] sum = {0};
        for (int size : sizes) {
            double[] own = Planner.solve(units(size), criterion).values();
            double[] before = sum;
            sum = new double[before.length * size];
            Arrays.setAll(sum, state -> before[state % before.length] + own[state / before.length]);
        }
        Model whole = units(sizes);
        Solution solution = Planner.solve(whole, criterion);
        assertThat(largestDifference(solution.values(), sum)).isLessThan(1e-11);
        assertThat(largestDifference(
                        Planner.evaluate(whole, criterion, solution.policy()).values(), sum))
                .isLessThan(1e-11);
    }

    private static double largestDifference(double[] some, double[] others) {
        assertThat(some.length).isEqualTo(others.length);
        return IntStream.range(0, some.length)
                .mapToDouble(i -> Math.abs(some[i] - others[i]))
                .max()
                .orElseThrow();
    }

    private static Model units(int... sizes) {
        StructuredProblem problem = builder -> {
            for (int size : sizes) {
                Variable wear = builder.state("wear" + size, Points.range(0, size - 1));
                Variable work = builder.action("work" + size, Points.range(0, 1));
                Variable left =
                        builder.postDecision("left" + size, wear.points(), at -> at.get(wear) * (1 - at.get(work)));
                Variable use = builder.shock("use" + size, Distribution.binomial(2, 3.0 / size));
                builder.next(wear, at -> Math.min(size - 1, at.get(left) + at.get(use)));
                builder.cost(at -> Math.sqrt(at.get(wear)) + size / 3.0 * at.get(work));
            }
        };
        return problem.toModel();
    }

    @Test
    void aPostDecisionValueThatIsNotNamedIsFound() {
        StructuredProblem problem = builder -> {
            boolean named = builder.number("named", 0) > 0;
            for (int unit = 0; unit < 5; unit++) {
                Variable stock = builder.state("stock" + unit, Points.range(0, 5));
                Variable order = builder.action("order" + unit, Points.range(0, 4));
                Formula sum = at -> Math.min(5, at.get(stock) + at.get(order));
                Formula held = named ? builder.postDecision("held" + unit, stock.points(), sum) : sum;
                Variable demand = builder.shock("demand" + unit, Distribution.binomial(3, 0.25));
                builder.next(stock, at -> Math.max(0, held.of(at) - at.get(demand)));
                builder.reward(at -> 3 * Math.min(held.of(at), at.get(demand)) - Math.sqrt(at.get(order)));
            }
        };
        Model model = problem.toModel();
        Solution named = Planner.solve(
                problem.toModel(Parameters.parse("shop:named=1"), ModelOptions.defaults()), Criterion.finiteHorizon(4));
        assertThat(workPerPair(model)).isLessThan(0.1);
        assertThat(Planner.solve(model, Criterion.finiteHorizon(4)).values())
                .containsExactly(named.values(), within(1e-11));
    }

    @Test
    void aFaultOfOneAllowedPairIsFoundAmongMany() {
        StructuredProblem problem = builder -> {
            List<Variable> parts = new ArrayList<>();
            for (int unit = 0; unit < 5; unit++) {
                Variable level = builder.state("level" + unit, Points.range(0, 3));
                Variable change = builder.action("change" + unit, Points.range(-1, 1));
                int top = unit == 3 ? 4 : 3;
                builder.allow(at -> at.get(level) + at.get(change) >= 0 && at.get(level) + at.get(change) <= top);
                builder.next(level, at -> at.get(level) + at.get(change));
                parts.add(level);
            }
            builder.reward(parts.getFirst());
        };
        assertThatThrownBy(problem::toModel).hasMessageContainingAll("level3=3", "change3=1", "the next 'level3' is 4");
    }

    @Test
    void termsThatCancelDoNotBreakTheBound() {
        StructuredProblem problem = builder -> {
            Variable[] picks = new Variable[4];
            Variable level = builder.state("level", Points.range(0, 99));
            Arrays.setAll(picks, unit -> builder.action("pick" + unit, Points.range(0, 3)));
            builder.reward(at -> 1e9 + at.get(picks[0]));
            builder.reward(at -> at.get(picks[3]) - 1e9);
            builder.reward(at -> at.get(level) / 1024);
            builder.next(level, level);
        };
        Solution solution = Planner.solve(problem.toModel(), Criterion.finiteHorizon(20, 0.7));
        double steps = (1 - Math.pow(0.7, 20)) / 0.3;
        assertThat(solution.value(99)).isCloseTo((6 + 99.0 / 1024) * steps, within(solution.errorBound() + 1e-13));
        assertThat(solution.errorBound()).isLessThan(1e-10);
    }

    @Test
    void theFormulaThatReadsEverythingIsNamed() {
        StructuredProblem problem = builder -> {
            Variable level = builder.state("level", Points.range(0, 3999));
            Variable first = builder.action("first", Points.range(0, 59));
            Variable second = builder.action("second", Points.range(0, 49));
            builder.reward(level);
            builder.reward(at -> at.get(first) * at.get(second) / (1 + at.get(level)));
            builder.next(level, level);
        };
        assertThat(Planner.solve(problem.toModel(), Criterion.finiteHorizon(1)).notes())
                .singleElement()
                .asString()
                .contains("reward term 2", "depends on level, first, second");
    }

    @Test
    void mixingSavesSweepsWhereRenewalsOscillate() {
        Model fleet = Catalog.create("fleet:machines=4");
        Criterion criterion = Criterion.discounted(0.98).minimized();
        SolveOptions options = SolveOptions.defaults().withVerification(false);
        long plain = Planner.solve(fleet, criterion, options.withMethod(Method.MODIFIED_POLICY_ITERATION))
                .work()
                .total();
        assertThat(Planner.solve(fleet, criterion, options).work().total()).isLessThan(plain * 9 / 10);
    }
}
