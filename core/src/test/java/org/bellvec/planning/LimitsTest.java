package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.lang.management.ManagementFactory;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.bellvec.builder.MatrixFree;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.MemoryLimitException;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.runtime.ChildJvm;
import org.junit.jupiter.api.Test;

class LimitsTest {
    private static final SolveOptions ALONE = SolveOptions.defaults().withThreads(1);
    private static final SolveOptions TIGHT = ALONE.withMemoryLimit(20_000);

    private static Model builtIn(String description) {
        return Catalog.create(description, ModelOptions.defaults().withThreads(1));
    }

    private static BitSet only(int state) {
        BitSet states = new BitSet();
        states.set(state);
        return states;
    }

    /** It mixes slowly. Each action moves to one of so many near states. */
    private static Model ring(int states, int actions, int successors) {
        ModelBuilder builder = ModelBuilder.streaming(states, actions);
        for (int state = 0; state < states; state++) {
            for (int action = 0; action < actions; action++) {
                for (int i = 0; i < successors; i++) {
                    int next = Math.floorMod(state + i - successors / 2 + action % 2, states);
                    builder.transition(state, action, next, 1.0 / successors, 1e-3 * state / states);
                }
            }
        }
        return builder.build();
    }

    private static boolean eliminates(Solution found) {
        return found.work().parts().stream().anyMatch(part -> part.name().equals("state elimination"));
    }

    /** The same rows behind the user's own class, which a solve must copy. */
    private static Model foreign(Model rows) {
        return new Model() {
            @Override
            public int states() {
                return rows.states();
            }

            @Override
            public int actions() {
                return rows.actions();
            }

            @Override
            public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
                rows.forEachTransition(step, state, action, visitor);
            }
        };
    }

    /** The limit holds the rows of a deterministic policy, and not those of one that takes every action. */
    @Test
    void aRandomPolicyIsNotEliminatedPastTheMemoryLimit() {
        Model model = ring(200, 8, 4);
        Criterion plain = Criterion.discounted(0.99999);
        Criterion logit = plain.withTemperature(0.01);
        Policy random = Planner.solve(model, logit, ALONE).policy();
        List<Function<SolveOptions, Solution>> calls = List.of(
                options -> Planner.solve(model, logit, options),
                options -> Planner.evaluate(model, logit, random, options),
                options -> Planner.evaluate(model, plain, random, options.withTolerance(4e-9)));
        for (Function<SolveOptions, Solution> call : calls) {
            Solution free = call.apply(ALONE);
            Solution limited = call.apply(ALONE.withMemoryLimit(400_000));

            assertThat(eliminates(free)).isTrue();
            assertThat(eliminates(limited)).isFalse();
            assertThat(limited.errorBound()).isLessThan(1e-5);
            assertThat(limited.value()).isCloseTo(free.value(), within(free.errorBound() + limited.errorBound()));
        }
    }

    /** The limit holds one edge a state, and not four. */
    @Test
    void aLongComponentIsNotEliminatedPastTheMemoryLimit() {
        Model model = ring(10_100, 1, 5);
        Criterion until = Criterion.totalUntil(only(0)).minimized();
        SolveOptions brief = ALONE.withMaxIterations(2);

        assertThat(eliminates(Planner.solve(model, until, brief))).isTrue();
        assertThat(eliminates(Planner.solve(model, until, brief.withMemoryLimit(6_000_000))))
                .isFalse();
    }

    @Test
    void oneThreadStartsNoOther() throws Exception {
        assertThat(ChildJvm.run(Calls.class, "-XX:ActiveProcessorCount=4"))
                .containsSubsequence("started 0", "more are started when allowed: true");
    }

    static final class Calls {
        private Calls() {}

        public static void main(String[] args) {
            Model garnet = builtIn("garnet:states=4000,actions=4,branching=8");
            Model grid = builtIn("grid:size=100");
            Criterion discounted = Criterion.discounted(0.99);
            // The first model has started the one thread that frees dropped ones.
            long before = started();
            Policy policy = Planner.solve(foreign(garnet), discounted, ALONE).policy();
            Planner.solve(garnet, Criterion.average(), ALONE);
            Planner.solve(grid, Criterion.total(), ALONE);
            Planner.solve(garnet, Criterion.reach(only(1), 5), ALONE);
            Planner.solve(garnet, discounted.robust(0.1), ALONE.withMethod(Method.POLICY_ITERATION));
            Planner.solve(grid, Criterion.reach(only(5050)).robust(0.1), ALONE.withMaxIterations(1));
            Planner.solve(scrambled(grid), Criterion.discounted(0.999), ALONE);
            BudgetPlanner.solve(
                    garnet.withNamedRewards("use", (_, _, action, _) -> action),
                    discounted,
                    Map.of("use", 100.0),
                    ALONE.withTolerance(1e-2));
            Occupancy.of(foreign(garnet), discounted, policy, ALONE);
            Simulation.run(
                    foreign(garnet),
                    discounted,
                    policy,
                    SimulationOptions.of(100).withThreads(1));
            System.out.println("started " + (started() - before));
            Planner.solve(foreign(garnet), discounted, ALONE.withThreads(4));
            System.out.println("more are started when allowed: " + (started() > before));
        }

        private static long started() {
            return ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
        }

        private static Model scrambled(Model grid) {
            ModelBuilder builder =
                    ModelBuilder.of(grid.states(), 4, ModelOptions.defaults().withThreads(1));
            for (int pair = 0; pair < 4 * (grid.states() - 1); pair++) {
                int state = pair / 4 * 7919 % grid.states();
                int action = pair % 4;
                grid.forEachTransition(
                        0,
                        pair / 4,
                        action,
                        (next, probability, reward, _) ->
                                builder.transition(state, action, next * 7919 % grid.states(), probability, reward));
            }
            return builder.build();
        }
    }

    @Test
    void aCopyThatIsNeededIsRefusedPastTheLimit() {
        Model model = builtIn("garnet:states=1000,actions=4,branching=8");
        assertThatThrownBy(() -> Planner.solve(foreign(model), Criterion.discounted(0.9), TIGHT))
                .isInstanceOf(MemoryLimitException.class)
                .hasMessageContaining("20.0 kB");
        assertThatThrownBy(() -> Planner.solve(model, Criterion.reach(only(1), 5), TIGHT))
                .isInstanceOf(MemoryLimitException.class);
        Task task =
                Task.of(foreign(model), 3, 1).withOptions(RunOptions.defaults().withMemoryLimit(20_000));
        assertThatThrownBy(() -> Runner.run(task, Agents.create("ucbvi", task)))
                .isInstanceOf(MemoryLimitException.class);
    }

    @Test
    void aCopyThatOnlySavesTimeIsDoneWithout() {
        Model garnet = builtIn("garnet:states=500,actions=3,branching=4");
        agreeUnderTheLimit(garnet, Criterion.average(), Method.AUTO);
        agreeUnderTheLimit(builtIn("grid:size=20"), Criterion.total(), Method.AUTO);
        agreeUnderTheLimit(garnet, Criterion.reach(only(1)).avoiding(only(2)), Method.VALUE_ITERATION);
        agreeUnderTheLimit(garnet, Criterion.discounted(0.9).robust(0.1), Method.POLICY_ITERATION);
    }

    private static void agreeUnderTheLimit(Model model, Criterion criterion, Method method) {
        Solution free = Planner.solve(model, criterion, ALONE.withMethod(method));
        Solution tight =
                Planner.solve(model, criterion, ALONE.withMemoryLimit(1000).withMethod(method));
        assertThat(tight.converged()).as("%s", criterion).isTrue();
        assertThat(tight.values()).containsExactly(free.values(), within(free.errorBound() + tight.errorBound()));
    }

    @Test
    void anOccupancyPastTheLimitReadsTheRowsAgainInPlaceOfCopyingThem() {
        AtomicLong reads = new AtomicLong();
        Model ring = MatrixFree.of(200, 1, (state, _, out) -> {
            reads.incrementAndGet();
            out.visit((state + 1) % 200, 0.5, 0, false);
            out.visit(0, 0.5, 0, false);
        });
        Policy policy = Policy.of(new int[200]);
        Occupancy free = Occupancy.of(ring, Criterion.discounted(0.9), policy);
        long few = reads.getAndSet(0);
        Occupancy tight = Occupancy.of(ring, Criterion.discounted(0.9), policy, TIGHT);
        assertThat(reads.get()).isGreaterThan(10 * few);
        assertThat(tight.weight(0, 0)).isCloseTo(5.5, within(1e-9)).isCloseTo(free.weight(0, 0), within(1e-9));
    }
}
