package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.model.Model;
import org.bellvec.planning.Checkpoint;
import org.bellvec.planning.CheckpointStore;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationsTest {
    private static final int POINTS = 300;
    private static final Criterion CRITERION = Criterion.discounted(0.9);

    private static double near(double x, double y) {
        return -Math.abs(y - 0.7 * x - 20.25);
    }

    /** Action y leads to x = y. A second part of each makes the declared ones strided. */
    private Model model(String declared, DoubleBinaryOperator reward) {
        StructuredProblem problem = builder -> {
            Variable side = builder.state("side", Points.range(0, 1));
            Variable x = builder.state("x", Points.range(0, POINTS - 1));
            Variable y = builder.action("y", x.points());
            Variable turn = builder.action("turn", side.points());
            builder.reward(at -> reward.applyAsDouble(at.get(x), at.get(y)) + at.get(side) * (1 - 2 * at.get(turn)));
            builder.next(side, turn);
            builder.next(x, y);
            if (declared.contains("increasing")) {
                builder.increasing(y, x);
            }
            if (declared.contains("decreasing")) {
                builder.decreasing(y, x);
            }
            if (declared.contains("concave")) {
                builder.concave(y);
            }
        };
        return problem.toModel();
    }

    /** Plain value iteration, to an error below 1e-9. */
    private static double[] optimum(DoubleBinaryOperator reward) {
        double[] values = new double[2 * POINTS];
        for (int sweep = 0; sweep < 300; sweep++) {
            double[] next = new double[values.length];
            for (int state = 0; state < next.length; state++) {
                next[state] = Double.NEGATIVE_INFINITY;
                for (int to = 0; to < next.length; to++) {
                    double paid = reward.applyAsDouble(state >> 1, to >> 1) + (state & 1) * (1 - 2 * (to & 1));
                    next[state] = Math.max(next[state], paid + 0.9 * values[to]);
                }
            }
            values = next;
        }
        return values;
    }

    private static void assertRight(Solution solution, double[] optimum) {
        assertThat(solution.values()).containsExactly(optimum, within(solution.errorBound() + 1e-9));
    }

    @ParameterizedTest
    @CsvSource({"increasing, 0.7", "decreasing, -0.7", "concave, 0.7", "increasing concave, 0.7"})
    void aRightDeclarationLeavesAboutOneFullSweep(String declared, double slope) {
        DoubleBinaryOperator reward = (x, y) -> -Math.pow((y - 150 - slope * (x - 100)) / 30, 2) - y / 50;
        Model model = model(declared, reward);

        Solution solution =
                Planner.solve(model, CRITERION, SolveOptions.defaults().withVerification(false));
        long fullSweep =
                model.unwrap(OperatorSource.class).orElseThrow().operator(0).work();
        assertThat(solution.work().total()).isBetween(fullSweep, 3 * fullSweep);
        assertThat(solution.converged()).isTrue();
        assertThat(solution.notes()).isEmpty();
        assertRight(solution, optimum(reward));
    }

    @Test
    void aWrongDeclarationIsNamedAndChangesNoAnswer() {
        DoubleBinaryOperator reward = (x, y) -> x == 201 && y == 3 ? 500 : near(x, y);
        double[] optimum = optimum(reward);
        for (String declared : List.of("increasing", "concave")) {
            Model model = model(declared, reward);
            Solution solution = Planner.solve(model, CRITERION);
            assertThat(solution.converged()).isTrue();
            assertRight(solution, optimum);
            assertThat(solution.notes())
                    .singleElement()
                    .asString()
                    .contains(declared + "(y", "is wrong", "x=201", "best action is (y=3,");
            for (int limit = 1; limit <= 4; limit++) {
                Solution cut =
                        Planner.solve(model, CRITERION, SolveOptions.defaults().withMaxIterations(limit));
                assertThat(cut.iterations()).isLessThanOrEqualTo(limit);
                assertRight(cut, optimum);
            }
            Thread.currentThread().interrupt();
            Solution stopped = Planner.solve(model, CRITERION);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(stopped.status()).isEqualTo(Status.INTERRUPTED);
            assertRight(stopped, optimum);
        }
    }

    @ParameterizedTest
    @CsvSource({"increasing, -1", "decreasing, 1"})
    void aWrongOrderIsNamedEvenIfTheSearchWasNotMisled(String declared, int slope) {
        DoubleBinaryOperator reward = (x, y) -> -Math.abs(y - (slope > 0 ? x : POINTS - 1 - x));
        Solution solution = Planner.solve(model(declared, reward), CRITERION);
        assertRight(solution, optimum(reward));
        assertThat(solution.notes())
                .singleElement()
                .asString()
                .contains(declared + "(y, x) is wrong, which did not affect the answer")
                .endsWith(
                        slope > 0
                                ? "the best y is 0 in state (side=0, x=0), and 1 in state (side=0, x=1)"
                                : "the best y is 299 in state (side=0, x=0), and 298 in state (side=0, x=1)");
    }

    @Test
    void aTieThatIsBrokenAgainstTheOrderGetsNoNote() {
        // y = 200 is best everywhere, and the policy takes the lower y = 100 where that is as good.
        DoubleBinaryOperator reward = (x, y) -> y == 200 || (y == 100 && x % 2 == 1) ? 1 : 0;
        Solution solution = Planner.solve(model("increasing", reward), CRITERION);
        assertThat(solution.policy().action(0, 0) % POINTS).isEqualTo(200);
        assertThat(solution.policy().action(0, 2) % POINTS).isEqualTo(100);
        assertThat(solution.notes()).isEmpty();
    }

    @Test
    void aCheckpointResumesItsOwnProblemOnly() {
        Checkpoint[] saved = new Checkpoint[1];
        SolveOptions options = SolveOptions.defaults()
                .withCheckpoints(
                        new CheckpointStore() {
                            @Override
                            public Optional<Checkpoint> load() {
                                return Optional.ofNullable(saved[0]);
                            }

                            @Override
                            public void save(Checkpoint checkpoint) {
                                saved[0] = checkpoint;
                            }
                        },
                        Duration.ZERO);
        Model model = model("increasing", DeclarationsTest::near);
        Solution whole = Planner.solve(model, CRITERION, options);
        Solution resumed = Planner.solve(model, CRITERION, options);
        assertThat(resumed.iterations()).isLessThan(whole.iterations());
        assertRight(resumed, optimum(DeclarationsTest::near));
        Model changed = model("increasing", (x, y) -> x == 5 && y == 7 ? 1 : near(x, y));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Planner.solve(changed, CRITERION, options))
                .withMessageContaining("another problem");
    }
}
