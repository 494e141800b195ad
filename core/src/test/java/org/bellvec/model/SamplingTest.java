package org.bellvec.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.runtime.RandomStream;
import org.bellvec.testing.Fit;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;

class SamplingTest {
    private final RandomStream random = new RandomStream(1, "test", 0);
    private final Outcome drawn = new Outcome();

    /** A user's model: it lists rows and nothing more. */
    private static Model listing(Model packed) {
        return new Model() {
            @Override
            public int states() {
                return packed.states();
            }

            @Override
            public int actions() {
                return packed.actions();
            }

            @Override
            public void forEachTransition(int step, int state, int action, TransitionVisitor visitor) {
                packed.forEachTransition(step, state, action, visitor);
            }
        };
    }

    @Test
    void samplesFitTheirRowsWithRewardsAndEndingsKeptApart() {
        for (int seed = 0; seed < 60; seed++) {
            Table table = Table.random(seed, seed % 3 == 0 ? 600 : 12, 4, seed % 2 * 2);
            Model model = table.toModel();
            int state = table.states - 1;
            table.rows(1, state).forEach((action, outcomes) -> {
                Map<Table.Outcome, Integer> cells = new HashMap<>();
                double[] expected = new double[outcomes.size()];
                for (Table.Outcome outcome : outcomes) {
                    var key = new Table.Outcome(outcome.next(), 0, outcome.reward(), outcome.done());
                    expected[cells.computeIfAbsent(key, _ -> cells.size())] += outcome.probability();
                }
                for (Model sampled : outcomes.size() < 20 ? List.of(model, listing(model)) : List.of(model)) {
                    long[] counts = new long[expected.length];
                    for (int i = 0; i < 20_000; i++) {
                        sampled.sample(1, state, action, random, drawn);
                        counts[cells.get(new Table.Outcome(drawn.next(), 0, drawn.reward(), drawn.done()))]++;
                    }
                    Fit.assertFits(counts, expected);
                }
            });
        }
    }

    @Test
    void noiseKeepsTheMeanAndSurvivesAnotherStart() {
        Model model = ModelBuilder.of(1, 1).transition(0, 0, 0, 1, 0.3).build();
        Model gaussian = model.withRewardNoise(RewardNoise.gaussian(2)).withStart(StartDistribution.at(0));
        Fit.assertFits(
                () -> {
                    gaussian.sample(0, 0, 0, random, drawn);
                    return drawn.reward();
                },
                NormalDistribution.of(0.3, 2)::cumulativeProbability);

        Model coin = gaussian.withRewardNoise(RewardNoise.bernoulli());
        long[] counts = new long[2];
        for (int i = 0; i < 20_000; i++) {
            coin.sample(0, 0, 0, random, drawn);
            counts[(int) drawn.reward()]++;
        }
        Fit.assertFits(counts, new double[] {0.7, 0.3});
        assertThat(Planner.solve(coin, Criterion.finiteHorizon(1)).value()).isEqualTo(0.3);
        assertThatThrownBy(() -> Catalog.create("grid:size=2").withRewardNoise(RewardNoise.bernoulli()))
                .hasMessageContaining("[0, 1]");
    }

    @Test
    void startsFitTheirDistribution() {
        double[] chances = {0.2, 0, 0.5, 0.3};
        Model model = Catalog.create("forest:states=4").withStart(StartDistribution.of(chances));
        long[] counts = new long[4];
        for (int i = 0; i < 20_000; i++) {
            counts[model.reset(random)]++;
        }
        Fit.assertFits(counts, chances);
    }

    @Test
    void aClosedModelRefusesToSample() {
        Model model = Catalog.create("riverswim");
        model.sample(0, 0, 0, random, drawn);
        model.close();
        assertThatThrownBy(() -> model.sample(0, 0, 0, random, drawn)).isInstanceOf(IllegalStateException.class);
    }
}
