package org.bellvec.solver.chain.iterative;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.solver.driver.Resources;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.FixedBackup;
import org.bellvec.solver.operator.GreedyPolicy;
import org.bellvec.solver.operator.Iterate;
import org.junit.jupiter.api.Test;

class AndersonAccelerationTest {
    private static final double GOAL = 1e-4;
    private static final Model MODEL = Catalog.create("savings:wealth=200,incomes=24");

    private static Bellman bellman(int threads) {
        return new Bellman(
                MODEL,
                1,
                0.98,
                1,
                new Resources(
                        threads,
                        Kernels.AUTO,
                        Long.MAX_VALUE,
                        Set.of("BiCGStab", "Aitken's extrapolation", "policy sweeps")));
    }

    /** The policy that is greedy after some optimal sweeps. */
    private static FixedBackup follow(Bellman bellman, Iterate iterate) {
        int[] slots = bellman.newSlots();
        for (int sweep = 0; sweep < 10; sweep++) {
            iterate.sweep(bellman.optimal(0, slots));
        }
        GreedyPolicy policy = bellman.following(slots);
        policy.update();
        return policy.backup();
    }

    private static double[] accelerated(int threads) {
        try (Bellman bellman = bellman(threads)) {
            Iterate iterate = new Iterate(bellman.newValues());
            FixedBackup backup = follow(bellman, iterate);
            Iterate plain = new Iterate(iterate.values().clone());
            long before = bellman.sweeps();
            double span = new SweptChain(bellman, backup).evaluate(iterate, 1, GOAL, GOAL, 1);
            long spent = bellman.sweeps() - before;
            assertThat(span).isLessThanOrEqualTo(GOAL);
            assertThat(backup.facts().span(iterate.sweep(backup))).isLessThanOrEqualTo(span);
            for (long sweep = 0; sweep < 3 * spent / 2; sweep++) {
                assertThat(backup.facts().span(plain.sweep(backup))).isGreaterThan(GOAL);
            }
            return iterate.values();
        }
    }

    @Test
    void itNeedsFarFewerSweepsAndGivesTheSameBitsOnAnyThreads() {
        assertThat(accelerated(3)).isEqualTo(accelerated(1));
    }
}
