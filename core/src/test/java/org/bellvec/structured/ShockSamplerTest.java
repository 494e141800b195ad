package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.SimulationOptions;
import org.bellvec.planning.Solution;
import org.junit.jupiter.api.Test;

class ShockSamplerTest {
    /** A bet pays 10 if the coin shows 1, and the next step then charges 10. */
    @Test
    void aRewardFallsWithTheShockThatMovesTheState() {
        StructuredProblem bet = problem -> {
            Variable won = problem.state("won", Points.range(0, 1));
            problem.action("go", Points.range(0, 0));
            Variable coin = problem.shock("coin", Distribution.uniform(Points.range(0, 1)));
            problem.reward(at -> 10 * at.get(coin));
            problem.reward(at -> -10 * at.get(won));
            problem.next(won, coin);
        };
        Simulation played =
                Simulation.run(bet.toModel(), Criterion.finiteHorizon(5), (_, _) -> 0, SimulationOptions.of(1000));
        assertThat(Arrays.stream(played.returns()).distinct()).containsExactly(0.0, 10.0);
        assertThat(played.mean()).isCloseTo(5, within(played.errorBound()));
    }

    @Test
    void drawnRewardsHaveThePlannedMean() {
        StructuredProblem split = problem -> {
            Variable level = problem.state("level", Points.evenlySpaced(0, 4, 5));
            Variable price = problem.state("price", MarkovChain.tauchen(3, 0.5, 1, 2));
            Variable use = problem.action("use", Points.of(0.3, 0.8));
            Variable kept =
                    problem.postDecision("kept", Points.evenlySpaced(0, 4, 5), at -> at.get(level) * at.get(use) + 0.4);
            Variable rain = problem.shock(
                    "rain", Points.range(0, 1), (at, fell) -> fell == 1 ? at.get(kept) / 5 : 1 - at.get(kept) / 5);
            Variable sold = problem.nextOf(price);
            problem.reward(at -> at.get(kept) * at.get(kept) * (at.get(rain) + at.get(sold)));
            problem.reward(at -> -at.get(kept) * at.get(kept) / 3);
            problem.next(level, at -> Math.min(4, at.get(kept) + 0.7 * at.get(rain)));
        };
        for (Model model : new Model[] {split.toModel(), Catalog.create("perishable")}) {
            Criterion criterion = Criterion.finiteHorizon(6).minimized();
            Solution best = Planner.solve(model, criterion);
            Simulation played = Simulation.run(model, criterion, best.policy(), SimulationOptions.of(40_000));
            assertThat(played.mean()).isCloseTo(best.value(), within(4 * played.standardDeviation() / 200));
        }
    }
}
