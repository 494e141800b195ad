package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.Work;
import org.bellvec.runtime.Cost;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Problems whose rows are far more than a sweep's work are solved by sweeps alone. Their packed copies go through the graph. */
class SweptAloneTest {
    /** A level that is steered among three noisy chains. Level 0 is left for good, and a clock can make every chain periodic. */
    private static Model steering(boolean ends, int period) {
        StructuredProblem problem = builder -> {
            Variable level = builder.state("level", Points.range(0, 3));
            Variable clock = builder.state("clock", Points.range(0, period - 1));
            Variable[] noise = new Variable[3];
            Arrays.setAll(noise, i -> builder.state("noise" + i, MarkovChain.rouwenhorst(7, 0.2 * i, 1)));
            Variable aim = builder.action("aim", Points.range(1, 3));
            builder.next(level, aim);
            builder.next(clock, at -> (at.get(clock) + 1) % period);
            builder.cost(at -> 1 + at.get(clock) + Math.abs(at.get(level) - 2 - at.get(noise[2])));
            builder.cost(at -> Math.abs(at.get(aim) - at.get(level)) / 4);
            builder.terminal(at -> ends && at.get(noise[1]) > 2);
            builder.set("high", at -> at.get(noise[0]) + at.get(level) > 3);
            builder.set("low", at -> at.get(noise[2]) < -2);
            builder.policy("middle", aim, _ -> 2);
        };
        return problem.toModel();
    }

    private static Solution assertSweptAlone(Model model, Criterion criterion) {
        try (Model packed = ModelBuilder.copyOf(model, ModelOptions.defaults())) {
            Solution ours = Planner.solve(model, criterion);
            Solution theirs = Planner.solve(packed, criterion);
            assertThat(ours.converged()).isTrue();
            assertThat(ours.values()).containsExactly(theirs.values(), within(ours.errorBound() + theirs.errorBound()));
            Solution rule = Planner.evaluate(model, criterion, model.policy("middle"));
            Solution listed = Planner.evaluate(packed, criterion, model.policy("middle"));
            assertThat(rule.values()).containsExactly(listed.values(), within(rule.errorBound() + listed.errorBound()));
            assertThat(rule.policyLossBound()).isCloseTo(listed.policyLossBound(), within(1e-5));
            for (Solution solution : List.of(ours, rule)) {
                double beside = solution.work().parts().stream()
                        .filter(part -> part.name().matches("preparation|packing"))
                        .mapToDouble(Work.Part::cost)
                        .sum();
                assertThat(beside)
                        .as("%s", solution.work())
                        .isLessThan(Cost.LISTED * (double) model.summary().transitions() / 2);
            }
            for (int state = 0; criterion.isAverage() && state < model.states(); state++) {
                assertThat(ours.bias(state)).isCloseTo(theirs.bias(state), within(1e-4));
            }
            return ours;
        }
    }

    @ParameterizedTest
    @CsvSource({"1", "3"})
    void theAverageNeedsNoRows(int period) {
        Solution solution =
                assertSweptAlone(steering(false, period), Criterion.average().minimized());
        assertThat(solution.bias(0)).isNotZero();
    }

    @Test
    void totalsAndProbabilitiesNeedNoRows() {
        Model endless = steering(false, 2);
        BitSet high = endless.stateSets().get("high");
        assertSweptAlone(steering(true, 2), Criterion.total().minimized());
        assertSweptAlone(endless, Criterion.totalUntil(high).minimized());
        assertSweptAlone(
                endless, Criterion.reach(high).avoiding(endless.stateSets().get("low")));
        assertSweptAlone(steering(true, 2), Criterion.reach(high).minimized());
        assertThat(assertSweptAlone(endless, Criterion.reach(high)).value()).isLessThanOrEqualTo(1);
    }

    @Test
    void aPolicyThatCanMissItsTargetIsStillFound() {
        Model model = steering(false, 2);
        assertThat(Planner.solve(model.withCostsAsGains(), Criterion.totalUntil(BitSet.valueOf(new long[] {2})))
                        .value())
                .isInfinite();
    }
}
