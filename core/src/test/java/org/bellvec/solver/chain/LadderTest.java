package org.bellvec.solver.chain;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.bellvec.common.Kernels;
import org.bellvec.runtime.Meter;
import org.bellvec.solver.chain.ChainSolver.Outcome;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;
import org.junit.jupiter.api.Test;

class LadderTest {
    private final Resources resources = new Resources(1, Kernels.AUTO, Long.MAX_VALUE, Set.of("forbidden"));
    private final Ladder ladder = new Ladder(resources);
    private final List<String> ran = new ArrayList<>();

    /** It spends what it states. */
    private void add(String name, double cost, double allowance, Outcome outcome) {
        ChainSolver solver = new ChainSolver() {
            @Override
            public double cost() {
                return cost;
            }

            @Override
            public Outcome solve(Budget budget) {
                ran.add(name + " with " + (int) budget.left());
                budget.charge(cost);
                return outcome;
            }
        };
        ladder.then(name, solver, () -> allowance);
    }

    @Test
    void itTakesTheSolversThatCanBeAffordedUntilOneIsDone() {
        add("forbidden", 1, 9, Outcome.DONE);
        add("costly", 10, 9, Outcome.DONE);
        add("inapplicable", Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Outcome.DONE);
        add("failing", 1, 2, Outcome.FAILED);
        add("helping", 2, 3, Outcome.PASSED);
        add("solving", 4, 4, Outcome.DONE);
        add("spare", 1, 9, Outcome.DONE);
        assertThat(ladder.climb()).isEqualTo(Outcome.DONE);
        ladder.climb();
        assertThat(ran)
                .containsExactly(
                        "failing with 2", "helping with 3", "solving with 4", "helping with 3", "solving with 4");
        assertThat(resources.meter().readings())
                .containsExactly(
                        new Meter.Reading("failing", 1, 1),
                        new Meter.Reading("helping", 2, 4),
                        new Meter.Reading("solving", 2, 8));
    }

    @Test
    void anInterruptRunsNothing() {
        add("solving", 1, 9, Outcome.DONE);
        Thread.currentThread().interrupt();
        Outcome outcome = ladder.climb();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(outcome).isEqualTo(Outcome.HOPELESS);
        assertThat(ran).isEmpty();
    }
}
