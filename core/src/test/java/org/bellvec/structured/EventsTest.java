package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.BudgetPlanner;
import org.bellvec.planning.BudgetedSolution;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.SimulationOptions;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.Test;

class EventsTest {
    private static final int ROOM = 5;

    /** Two queues that share a room. One server has a speed for the first, and the second may be shut, but not while it is empty. */
    private static void queues(ProblemBuilder problem) {
        Variable first = problem.state("first", Points.range(0, ROOM));
        Variable second = problem.state("second", Points.evenlySpaced(0, ROOM, ROOM + 1));
        Variable speed = problem.action("speed", Points.range(1, 3));
        Variable door = problem.action("door", Points.named("open", "shut"));
        Formula all = at -> at.get(first) + at.get(second);
        problem.possible(at -> all.of(at) <= ROOM);
        problem.allow(at -> at.is(door, "open") || at.get(second) > 0);
        problem.cost(all);
        problem.cost(at -> at.get(speed) * at.get(speed) / 4);
        problem.event("one", at -> all.of(at) < ROOM ? 1.5 : 0).next(first, at -> at.get(first) + 1);
        Condition enters = at -> at.is(door, "open") && all.of(at) < ROOM;
        problem.event("two", _ -> 0.75)
                .next(second, at -> at.get(second) + (enters.holds(at) ? 1 : 0))
                .cost(at -> enters.holds(at) ? 0 : 3)
                .namedReward("lost", at -> enters.holds(at) ? 0 : 1);
        problem.event("served", at -> at.get(first) > 0 ? at.get(speed) : 0)
                .next(first, at -> at.get(first) - 1)
                .next(second, at -> at.get(second) + 0.25);
        problem.event("left", second).next(second, at -> at.get(second) - 1);
        problem.policy("steady", speed, _ -> 2);
        problem.policy("steady", door, _ -> door.valueOf("open"));
    }

    private static int number(int first, int second) {
        return second * (ROOM + 1) - second * (second - 1) / 2 + first;
    }

    private static Model table(boolean countsLosses) {
        RateModelBuilder builder = RateModelBuilder.of(number(0, ROOM) + 1, 6).holdsCosts(!countsLosses);
        for (int second = 0; second <= ROOM; second++) {
            for (int first = 0; first + second <= ROOM; first++) {
                for (int action = 0; action < (second > 0 ? 6 : 3); action++) {
                    int state = number(first, second);
                    int speed = 1 + action % 3;
                    boolean room = first + second < ROOM;
                    boolean enters = room && action < 3;
                    builder.rewardRate(state, action, countsLosses ? 0 : first + second + speed * speed / 4.0);
                    builder.transition(
                            state,
                            action,
                            enters ? number(first, second + 1) : state,
                            0.75,
                            enters ? 0 : countsLosses ? 1 : 3);
                    if (room) {
                        builder.transition(state, action, number(first + 1, second), 1.5, 0);
                    }
                    if (first > 0) {
                        builder.transition(state, action, number(first - 1, second), 0.75 * speed, 0);
                        builder.transition(state, action, number(first - 1, second + 1), 0.25 * speed, 0);
                    }
                    if (second > 0) {
                        builder.transition(state, action, number(first, second - 1), second, 0);
                    }
                }
            }
        }
        return builder.build();
    }

    private static Model model(Consumer<ProblemBuilder> statement) {
        return ((StructuredProblem) statement::accept).toModel();
    }

    @Test
    void eventsAgreeWithTheirTableOfRates() {
        Model model = model(EventsTest::queues);
        BitSet empty = BitSet.valueOf(new long[] {1});
        BitSet full = BitSet.valueOf(new long[] {1L << ROOM});
        assertThat(model.stateLabels().name(number(2, 3))).isEqualTo("(2,3)");
        assertThat(model.stateLabels().indexOf("(3,3)")).isEmpty();
        for (Criterion plain : List.of(
                Criterion.average(),
                Criterion.discountedAtRate(0.1),
                Criterion.totalUntil(empty),
                Criterion.reach(full).avoiding(empty))) {
            for (boolean losses : new boolean[] {false, true}) {
                Criterion criterion = plain.minimized();
                Model ours = losses ? model.withRewards("LOST") : model;
                assertThat(Planner.solve(ours, criterion).values())
                        .containsExactly(Planner.solve(table(losses), criterion).values(), within(2e-6));
                assertThat(Planner.evaluate(ours, criterion, model.policy("steady"))
                                .values())
                        .containsExactly(
                                Planner.evaluate(table(losses), criterion, (_, _) -> 1)
                                        .values(),
                                within(2e-6));
            }
        }
        assertThat(model.summary().pairs()).isEqualTo(table(false).summary().pairs());
        assertThat(model.summary().highestReward())
                .isEqualTo(table(false).summary().highestReward());
        assertThat(model.uniformRate()).isEqualTo(table(false).uniformRate());
    }

    @Test
    void aSimulationPaysWholeLumpSums() {
        Model model = model(EventsTest::queues).withRewards("lost");
        Policy policy = model.policy("steady");
        Simulation year = Simulation.run(
                model, Criterion.total(), policy, SimulationOptions.of(200).withDuration(2000));
        double rate = Planner.evaluate(table(true), Criterion.average(), policy).value();
        assertThat(Arrays.stream(year.returns()).boxed()).allMatch(losses -> losses == Math.rint(losses));
        assertThat(Arrays.stream(year.returns()).average().orElseThrow()).isCloseTo(2000 * rate, within(100 * rate));
    }

    @Test
    void theWardMeetsItsBudget() {
        BudgetedSolution found = BudgetPlanner.solve(
                Catalog.create("ward:beds=15"), Criterion.average().minimized(), Map.of("full", 0.03));
        assertThat(found.converged()).isTrue();
        assertThat(found.value()).isCloseTo(5.87289336249, within(found.errorBound() + 1e-8));
    }

    /** Independent lamps, so the gain is a sum of closed forms. */
    @Test
    void thePartsOfTheActionAreNeverMultipliedOut() {
        int lamps = 12;
        Model model = model(problem -> {
            for (int lamp = 0; lamp < lamps; lamp++) {
                double price = 0.1 * lamp;
                Variable dark = problem.state("dark" + lamp, Points.range(0, 1));
                Variable haste = problem.action("haste" + lamp, Points.range(1, 3));
                problem.event("fails" + lamp, _ -> 1).next(dark, _ -> 1);
                problem.event("mended" + lamp, at -> at.get(dark) * at.get(haste))
                        .next(dark, _ -> 0);
                problem.cost(at -> at.get(dark) * (1 + price * at.get(haste) * at.get(haste)));
            }
        });
        double gain = IntStream.range(0, lamps)
                .mapToDouble(lamp -> IntStream.rangeClosed(1, 3)
                        .mapToDouble(haste -> (1 + 0.1 * lamp * haste * haste) / (1 + haste))
                        .min()
                        .orElseThrow())
                .sum();
        Solution solution = Planner.solve(model, Criterion.average().minimized());
        assertThat(model.summary().pairs()).isGreaterThan(2_000_000_000);
        assertThat(solution.converged()).isTrue();
        assertThat(solution.value()).isCloseTo(gain, within(solution.errorBound() + 1e-12));
        assertThat(solution.bias(0)).isZero();
    }

    private static void assertRefused(BiConsumer<ProblemBuilder, Variable> rest, String... words) {
        assertThatThrownBy(() -> model(problem -> {
                    Variable jobs = problem.state("jobs", Points.range(0, 2000));
                    problem.action("wait", Points.range(0, 0));
                    rest.accept(problem, jobs);
                }))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void faultsNameTheirEventAndState() {
        assertRefused((problem, jobs) -> problem.event("in", jobs), "'in' does nothing");
        assertRefused(
                (problem, jobs) ->
                        problem.event("in", at -> 1500 - at.get(jobs)).cost(jobs),
                "(jobs=1501)",
                "the rate of 'in' is -1");
        assertRefused(
                (problem, jobs) -> problem.event("in", _ -> 1).next(jobs, at -> at.get(jobs) + 1),
                "(jobs=2000)",
                "the next 'jobs' of the event 'in' is 2001");
        assertRefused(
                (problem, jobs) -> problem.event("in", jobs).cost(at -> 1 / (at.get(jobs) * (7 - at.get(jobs)))),
                "(jobs=7)",
                "cost term 1 of the event 'in' is Infinity");
        assertRefused(
                (problem, jobs) -> {
                    problem.possible(at -> at.get(jobs) != 9);
                    problem.event("out", jobs).next(jobs, at -> at.get(jobs) - 1);
                },
                "(jobs=10)",
                "the event 'out' leads to (jobs=9), which is not possible");
        assertRefused(
                (problem, jobs) -> {
                    problem.event("in", jobs).cost(jobs);
                    problem.next(jobs, jobs);
                },
                "continuous time");
    }
}
