package org.bellvec.structured;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes on both sides of every limit between the shapes of a batch, and between the kernels. */
@Tag("kernels")
class ShapesTest {
    private static final double DISCOUNT = 0.8;
    private static final double STAY = 0.7;

    /** Many ties, and peaks anywhere. */
    private static double reward(int x, int side, int y) {
        return (x * 31 + y * y * 7 + side * y) % 101 / 8.0;
    }

    private static boolean allows(int gap, int x, int y) {
        return gap == 0 || y == 0 || (x + y) % gap != 0;
    }

    private static double next(int points, int x, int y, boolean splits) {
        return (x + y) % (points - 1) + (splits ? 0.25 : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "600, 3, 0, false",
        "11, 47, 0, true",
        "16, 48, 0, false",
        "17, 49, 5, true",
        "9, 512, 0, true",
        "33, 513, 60, false",
        "7, 1100, 530, false",
        "300, 20, 3, false",
        "40, 150, 2, true"
    })
    void everyShapeGivesTheValuesAndTheFirstBestActionOfAPlainLoop(int points, int actions, int gap, boolean splits) {
        StructuredProblem problem = builder -> {
            Variable x = builder.state("x", Points.evenlySpaced(0, points - 1, points));
            Variable side = builder.state("side", MarkovChain.of(Points.range(0, 1), new double[][] {
                {STAY, 1 - STAY}, {1 - STAY, STAY}
            }));
            Variable y = builder.action("y", Points.range(0, actions - 1));
            if (gap > 0) {
                builder.allow(at -> allows(gap, at.whole(x), at.whole(y)));
            }
            builder.reward(at -> reward(at.whole(x), at.whole(side), at.whole(y)));
            builder.next(x, at -> next(points, at.whole(x), at.whole(y), splits));
        };
        double[] values = new double[2 * points];
        int[] myopic = new int[values.length];
        for (int sweep = 0; sweep < 150; sweep++) {
            double[] better = new double[values.length];
            for (int state = 0; state < values.length; state++) {
                int x = state % points;
                int side = state / points;
                better[state] = Double.NEGATIVE_INFINITY;
                for (int y = 0; y < actions; y++) {
                    double to = next(points, x, y, splits);
                    double future = 0;
                    for (int other = 0; other < 2; other++) {
                        int lower = other * points + (int) to;
                        future += (other == side ? STAY : 1 - STAY)
                                * (values[lower] + to % 1 * (values[lower + 1] - values[lower]));
                    }
                    double value = reward(x, side, y) + DISCOUNT * future;
                    if (allows(gap, x, y) && value > better[state]) {
                        better[state] = value;
                        myopic[state] = sweep == 0 ? y : myopic[state];
                    }
                }
            }
            values = better;
        }
        Model model = problem.toModel();
        Solution solution = Planner.solve(model, Criterion.discounted(DISCOUNT));
        assertThat(solution.converged()).isTrue();
        assertThat(solution.values()).containsExactly(values, within(solution.errorBound() + 1e-11));
        SolveOptions plain = SolveOptions.defaults().withKernels(Kernels.SCALAR).withThreads(1);
        assertThat(Planner.solve(model, Criterion.discounted(DISCOUNT), plain).values())
                .isEqualTo(solution.values());
        Solution oneStep = Planner.solve(model, Criterion.finiteHorizon(1));
        for (int state = 0; state < myopic.length; state++) {
            assertThat(oneStep.policy().action(0, state)).isEqualTo(myopic[state]);
        }
    }
}
