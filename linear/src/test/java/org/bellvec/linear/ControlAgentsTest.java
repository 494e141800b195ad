package org.bellvec.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;
import org.bellvec.catalog.Catalog;
import org.bellvec.catalog.ControlTasks;
import org.bellvec.common.Kernels;
import org.bellvec.learning.Agents;
import org.bellvec.learning.ControlRun;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.RunResult;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.linear.control.Lspi;
import org.bellvec.linear.regression.FeatureVector;
import org.bellvec.model.ControlTask;
import org.bellvec.model.RewardRange;
import org.bellvec.study.Entry;
import org.bellvec.study.Study;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlAgentsTest {
    /** A noisy walk from near 0 to 1, at a cost of 1 a step. Going right all the way takes about 10 steps, and staying is barred. */
    private static final class Corridor implements ControlTask {
        @Override
        public int horizon() {
            return 40;
        }

        @Override
        public double[] lowest() {
            return new double[] {0};
        }

        @Override
        public double[] highest() {
            return new double[] {1};
        }

        @Override
        public int actions() {
            return 3;
        }

        @Override
        public boolean allows(int step, double[] state, int action) {
            return action != 1;
        }

        @Override
        public RewardRange rewardRange() {
            return RewardRange.of(-1, -1);
        }

        @Override
        public double[] reset(RandomGenerator random) {
            return new double[] {0.1 * random.nextDouble()};
        }

        @Override
        public Step<double[]> step(int step, double[] state, int action, RandomGenerator random) {
            double next = Math.max(0, state[0] + 0.1 * (action - 1) + 0.1 * (random.nextDouble() - 0.5));
            return new Step<>(new double[] {next}, -1, next >= 1);
        }
    }

    private static ControlRun<double[]> run(ControlTask task, String agent, int episodes, Kernels kernels) {
        RunOptions options = RunOptions.defaults().withKernels(kernels);
        return ControlRun.of(task, Agents.create(agent, task, options), task.horizon(), episodes, options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"rlsvi", "lspi", "fitted-q", "lsvi-ucb"})
    void eachAgentCrossesTheCorridorWithEachMap(String agent) {
        for (String map :
                List.of("fourier", "radial", "tiles", "tiles,tilings=40,tiles=12", "random-fourier,count=40")) {
            assertThat(run(new Corridor(), agent + ":features=" + map, 60, Kernels.AUTO)
                            .finalReturn())
                    .as(map)
                    .isBetween(-11.0, -9.0);
        }
    }

    @Tag("kernels")
    @ParameterizedTest
    @ValueSource(strings = {"rlsvi", "lspi", "fitted-q", "lsvi-ucb"})
    void theKernelsChangeNoBit(String agent) {
        ControlTask task = ControlTasks.create("cart-pole");
        ControlRun<double[]> scalar = run(task, agent + ":features=random-fourier,count=37", 12, Kernels.SCALAR);
        ControlRun<double[]> vector = run(task, agent + ":features=random-fourier,count=37", 12, Kernels.AUTO);
        assertThat(vector.curve().series("return")).isEqualTo(scalar.curve().series("return"));
        assertThat(vector.finalReturn()).isEqualTo(scalar.finalReturn());
    }

    @Test
    void rlsviLeavesTheValley() {
        assertThat(run(ControlTasks.create("mountain-car"), "rlsvi:count=100,width=0.12", 100, Kernels.AUTO)
                        .finalReturn())
                .isGreaterThan(-160);
    }

    @Test
    void theKeptStepsGrowAsTheRootOfAllSteps() {
        var early = run(new Corridor(), "rlsvi:features=fourier,order=5", 100, Kernels.AUTO)
                .diagnostics();
        var late = run(new Corridor(), "rlsvi:features=fourier,order=5", 1600, Kernels.AUTO)
                .diagnostics();
        assertThat(late.get("keptSteps") / early.get("keptSteps"))
                .isLessThan(1.2 * Math.sqrt(late.get("steps") / early.get("steps")));
    }

    /** As dense blocks they would take 16·d² bytes, or 0.4 TB, for each action. */
    @Test
    void sparseFeaturesNeedNoMatrix() {
        var run = run(ControlTasks.create("cart-pole"), "rlsvi:features=tiles,tiles=11,discount=0.9", 5, Kernels.AUTO);
        assertThat(run.diagnostics()).containsEntry("features", 8.0 * 12 * 12 * 12 * 12);
    }

    /** With one action, LSPI's weights are LSTD's, which a plain LU gives from the textbook's matrix. */
    @Test
    void lspiSolvesTheLstdEquations() {
        Corridor world = new Corridor();
        FeatureMap<double[]> map = FeatureMaps.fourier(world.lowest(), world.highest(), 4);
        var agent = new Lspi<>(
                world,
                map,
                ControlOptions.defaults()
                        .withDiscount(0.9)
                        .withLambda(0.5)
                        .withRetention(1e12)
                        .withSweeps(8)
                        .settings);
        DMatrixRMaj matrix = CommonOps_DDRM.diag(0.5, 0.5, 0.5, 0.5, 0.5);
        DMatrixRMaj paid = new DMatrixRMaj(5, 1);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            double[] state = {random.nextDouble()};
            var step = world.step(0, state, 2, random);
            // Action 0 is shown to be worse everywhere, so the greedy policy is action 2.
            agent.observe(0, state, 2, -1, step.next(), step.done());
            agent.observe(0, state, 0, -1, new double[] {0}, false);
            double[] from = FeatureVector.of(map, state).values();
            double[] to = FeatureVector.of(map, step.next()).values();
            for (int row = 0; row < 5; row++) {
                paid.add(row, 0, -from[row]);
                for (int column = 0; column < 5; column++) {
                    matrix.add(row, column, from[row] * (from[column] - (step.done() ? 0 : 0.9 * to[column])));
                }
            }
        }
        DMatrixRMaj expected = new DMatrixRMaj(5, 1);
        assertThat(CommonOps_DDRM.solve(matrix, paid, expected)).isTrue();
        assertThat(Arrays.copyOf(agent.finalWeights()[2], 5)).containsExactly(expected.data, within(0.05));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lspi", "fitted-q"})
    void numberedStatesGetOneHotFeatures(String agent) {
        Task task = Task.of(Catalog.create("grid:size=3"), 20, 300);
        RunResult result = Runner.run(task, Agents.create(agent, task));
        assertThat(result.evaluation().orElseThrow().value())
                .isGreaterThan(result.optimum().orElseThrow().value() - 0.6);
    }

    @Test
    void aStudyScoresTheFinalPolicy() {
        String agent = "rlsvi:features=fourier";
        Entry entry = Study.controlling(30)
                .withControlTask("corridor", Corridor::new)
                .withAgent(agent)
                .withSeeds(2)
                .run()
                .entries()
                .getFirst();
        assertThat(entry.runs().getFirst().score())
                .isEqualTo(run(new Corridor(), agent, 30, Kernels.AUTO).finalReturn());
        assertThatThrownBy(() -> Study.controlling(30).withModel("acrobot").withAgent("ucbvi"))
                .hasMessageContaining("numbered states");
    }
}
