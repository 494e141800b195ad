package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.bellvec.builder.MatrixFree;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.simulation.InterruptibleSort;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Team;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InterruptsTest {
    private static final SolveOptions ALONE = SolveOptions.defaults().withThreads(1);
    private static final int STATES = 400_000;
    private static final int BRANCHING = 16;

    private final AtomicLong rows = new AtomicLong();

    @AfterEach
    void clearTheFlag() {
        Thread.interrupted();
    }

    /** It counts the rows that are read. Its gain is 0.5. */
    private Model counting() {
        Model model = MatrixFree.of(STATES, 2, (state, action, out) -> {
            rows.incrementAndGet();
            for (int i = 1; i <= BRANCHING; i++) {
                out.visit((state * 31 + 7 * action + i) % STATES, 1.0 / BRANCHING, state % 2, false);
            }
        });
        model.summary();
        return model;
    }

    @Test
    void searchesOfTheGraphStopWithinAPass() {
        Model model = counting();
        BitSet target = BitSet.valueOf(new long[] {2});
        for (Criterion criterion : List.of(
                Criterion.average(),
                Criterion.totalUntil(target),
                Criterion.reach(target),
                Criterion.reach(target, 9),
                Criterion.reach(target).robust(0.1),
                Criterion.discounted(0.9).robust(0.1))) {
            rows.set(0);
            Thread.currentThread().interrupt();
            Solution solution = Planner.solve(model, criterion, ALONE);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(rows.get()).as("%s", criterion).isLessThan(STATES);
            assertThat(solution.status()).isEqualTo(Status.INTERRUPTED);
            assertThat(solution.errorBound()).isGreaterThanOrEqualTo(0.5);
            assertThat(solution.policy().action(0, 5)).isZero();
        }
    }

    @Test
    void packingStopsWithinAFewThousandRows() {
        Model model = counting();
        rows.set(0);
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> ModelBuilder.copyOf(model, ModelOptions.defaults()))
                .isInstanceOf(CancellationException.class);
        assertThat(rows.get()).isLessThan(STATES / 10);
    }

    @Test
    void aBudgetedSolveStopsWithTheBestPolicySoFar() {
        Model model = Catalog.create("garnet:states=5000,actions=4,branching=8")
                .withNamedRewards("use", (_, _, action, _) -> action);
        Criterion criterion = Criterion.discounted(0.95);
        BudgetedSolution whole = BudgetPlanner.solve(model, criterion, Map.of("use", 15.0), ALONE);
        AtomicLong rounds = new AtomicLong();
        BudgetedSolution cut = BudgetPlanner.solve(model, criterion, Map.of("use", 15.0), ALONE.withProgress((_, _) -> {
            if (rounds.incrementAndGet() == 3) {
                Thread.currentThread().interrupt();
            }
        }));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(rounds).hasValue(3);
        assertThat(cut.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(cut.evaluation().iterations()).isEqualTo(1);
        assertThat(cut.excess("use")).isZero();
        assertThat(Planner.evaluate(model.withRewards("use"), criterion, cut.policy())
                        .value())
                .isLessThanOrEqualTo(cut.use("use") + 1e-6);
        assertThat(cut.value()).isCloseTo(whole.value(), within(cut.errorBound() + whole.errorBound()));
    }

    @Test
    void theStepsThatALongHorizonDidNotReachAreBoundedAtOnce() {
        Model model = ModelBuilder.of(1, 2)
                .transition(0, 0, 0, 1, 3)
                .transition(0, 1, 0, 1, -2)
                .build();
        SolveOptions stopped = ALONE.withFirstStepOnly(true).withMaxIterations(5);
        int horizon = Integer.MAX_VALUE - 100;
        for (double discount : new double[] {1, 0.999}) {
            double length = Math.min(horizon, 1 / (1 - discount));
            Criterion criterion = Criterion.finiteHorizon(horizon, discount);
            Solution most = Planner.solve(model, criterion, stopped);
            Solution least = Planner.solve(model, criterion.minimized(), stopped);
            assertThat(most.value()).isCloseTo(3 * length, within(most.errorBound()));
            assertThat(least.value()).isCloseTo(-2 * length, within(least.errorBound()));
            assertThat(most.errorBound()).isLessThan(2.51 * length);
        }
    }

    @Test
    void policyIterationOverAHorizonStopsWithinItsPass() {
        Model model = Catalog.create("garnet:states=500,actions=4,branching=8");
        Criterion criterion = Criterion.finiteHorizon(200);
        Solution whole = Planner.solve(model, criterion);
        Thread.currentThread().interrupt();
        Solution cut = Planner.solve(model, criterion, ALONE.withMethod(Method.POLICY_ITERATION));
        assertThat(cut.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(cut.value(0)).isEqualTo(cut.value(1));
        assertThat(cut.values()).containsExactly(whole.values(), within(cut.errorBound()));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void aSlowSweepIsAbandonedForTheLastProof(int last) {
        int states = 64 * 1024;
        AtomicLong sweeps = new AtomicLong(-1);
        Model slow = MatrixFree.of(states, 1, (state, _, out) -> {
            if (state % 1024 == 0 && sweeps.get() >= 0) {
                if (state == 0 && sweeps.incrementAndGet() == last) {
                    Thread.currentThread().interrupt();
                }
                rows.incrementAndGet();
                spin(sweeps.get() == 1 ? 5 : sweeps.get() == last ? 50 : 0);
            }
            out.visit(state, 1, 1 + state % 2, false);
        });
        slow.summary();
        sweeps.set(0);
        Solution cut = Planner.solve(slow, Criterion.discounted(0.9), ALONE.withMethod(Method.VALUE_ITERATION));
        assertThat(rows.get()).isLessThan(last * 64L);
        assertThat(cut.status()).isEqualTo(Status.INTERRUPTED);
        assertThat(cut.errorBound()).isLessThan(5);
        assertThat(cut.value(0)).isCloseTo(10, within(cut.errorBound()));
        assertThat(cut.value(1)).isCloseTo(20, within(cut.errorBound()));
    }

    /** Unlike sleep, it does not end at an interrupt. */
    private static void spin(long milliseconds) {
        long end = System.nanoTime() + 1_000_000 * milliseconds;
        while (System.nanoTime() < end) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aLongEpisodeIsDropped() {
        Thread caller = Thread.currentThread();
        Model model = MatrixFree.of(1, 1, (_, _, out) -> {
            if (rows.incrementAndGet() == 25_000) {
                caller.interrupt();
            }
            out.visit(0, 1, 1, false);
        });
        Task task = Task.of(model, 20_000, 5).withOptions(RunOptions.defaults().withRegret(RunOptions.Regret.NONE));
        Runner runner = Runner.of(task, Agents.create("optimistic-q", task)).play(5);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(rows.get()).isLessThan(27_000);
        assertThat(runner.result().episodes()).isEqualTo(1);
        assertThat(runner.result().totalReward()).isEqualTo(20_000);
    }

    @Test
    void aTeamPassesAnInterruptOnToItsHelpers() {
        Thread caller = Thread.currentThread();
        try (Team team = new Team(2)) {
            assertThatThrownBy(() -> team.run(2, (_, worker) -> {
                        while (worker > 0) {
                            caller.interrupt();
                            Interrupted.check();
                        }
                        while (!caller.isInterrupted()) {
                            Thread.onSpinWait();
                        }
                    }))
                    .isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void aSortInPartsIsASort() {
        double[] values = new SplittableRandom(1)
                .ints(5000, -40, 40)
                .mapToDouble(each -> each == 1 ? -0.0 : each)
                .toArray();
        double[] expected = values.clone();
        Arrays.sort(expected);
        InterruptibleSort.sort(values, 0, values.length, 16);
        assertThat(Arrays.equals(values, expected)).isTrue();
    }
}
