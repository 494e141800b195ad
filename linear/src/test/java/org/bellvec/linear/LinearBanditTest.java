package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunResult;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One step, with rewards whose range does not hold 0. */
class LinearBanditTest {
    private static final int CONTEXTS = 32;

    /** The rewards are linear in the features, and no constant is. */
    @ParameterizedTest
    @CsvSource({"lsvi-ucb,1", "lsvi-ucb,-1", "rlsvi,1", "rlsvi,-1"})
    void theFeaturesNeedNoConstant(String agent, double sign) {
        Random random = new Random(1);
        double[] start = new double[CONTEXTS];
        Arrays.fill(start, 1.0 / CONTEXTS);
        ModelBuilder builder = ModelBuilder.of(CONTEXTS, 4).start(StartDistribution.of(start));
        double[][][] table = new double[CONTEXTS][4][];
        for (int context = 0; context < CONTEXTS; context++) {
            for (int arm = 0; arm < 4; arm++) {
                double[] x = random.doubles(3, 0.5, 0.6).toArray();
                table[context][arm] = x;
                builder.transition(context, arm, context, 1, sign * (3 * x[0] + x[1] + 2 * x[2]));
            }
        }
        Task task = Runs.task(builder.build(), 1, 4000, 1).withFeatures(Features.of(table));
        RunResult result = Runner.run(task, Agents.create(agent, task));
        assertThat(result.evaluation().orElseThrow().value())
                .isCloseTo(result.optimum().orElseThrow().value(), within(1e-3));
    }

    @Test
    void aPenaltySaysNothingAboutAnotherOneHotPair() {
        Model model = ModelBuilder.of(1, 2)
                .transition(0, 0, 0, 1, -1000)
                .transition(0, 1, 0, 1, -1)
                .build();
        LsviUcb agent = LsviUcb.of(
                Task.of(model, 1, 2),
                Features.oneHot(model),
                LsviUcbOptions.practical().withBeta(0));
        agent.observe(0, 0, 0, -1000, 0, false);
        agent.startEpisode(0);
        assertThat(agent.q(0, 0, 1)).isCloseTo(-1, within(1e-9));
    }
}
