package org.bellvec.solver.chain.krylov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.bellvec.common.Kernels;
import org.bellvec.runtime.Team;
import org.bellvec.simd.CompressedRows;
import org.bellvec.solver.driver.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreconditionedBiCgStabTest {
    private static final int WIDTH = 5;
    private static final double DISCOUNT = 0.999;

    /** Each state moves within the reach, with repeats and loops. Its number is its place times the scramble. */
    private static CompressedRows chain(int states, int reach, int scramble) {
        Random random = new Random(reach);
        CompressedRows rows = new CompressedRows(0, states);
        rows.successors = new int[WIDTH * states];
        rows.probabilities = new double[WIDTH * states];
        Arrays.setAll(rows.first, state -> WIDTH * state);
        for (long place = 0; place < states; place++) {
            for (int i = 0; i < WIDTH; i++) {
                int cell = (int) (place * scramble % states) * WIDTH + i;
                long next = Math.clamp(place + random.nextInt(-reach, reach + 1), 0, states - 1);
                rows.successors[cell] = (int) (next * scramble % states);
                rows.probabilities[cell] = (i + 1) / 15.0;
            }
        }
        return rows;
    }

    private record Solved(List<Double> x, double shift) {}

    private static Solved solve(CompressedRows rows, double[] b, double deflation, int threads) {
        Resources resources = new Resources(threads, Kernels.SCALAR, Long.MAX_VALUE, Set.of());
        try (Team team = new Team(threads)) {
            Transitions chain = new Transitions(b.length, rows.cells(), _ -> rows, DISCOUNT, false, true);
            PreconditionedBiCgStab solver = new PreconditionedBiCgStab(chain, team, resources.meter());
            solver.factor(chain, _ -> deflation);
            double[] x = b.clone();
            assertThat(solver.solve(x, 1e-7, 400, resources.budget(Double.POSITIVE_INFINITY)))
                    .isTrue();
            return new Solved(Arrays.stream(x).boxed().toList(), solver.shift());
        }
    }

    @ParameterizedTest
    @CsvSource({"1,1,1,0", "501,2,1,0", "501,2,1,1", "20011,3,1237,1", "20011,200,1,1", "20011,5000,1,0"})
    void meetsTheEquationsOnAnyThreads(int states, int reach, int scramble, double deflation) {
        CompressedRows rows = chain(states, reach, scramble);
        double[] b = new Random(1).doubles(states).toArray();
        Solved found = solve(rows, b, deflation, 1);

        for (int state = 0; state < states; state++) {
            double left = found.x.get(state);
            for (int cell = WIDTH * state; cell < WIDTH * (state + 1); cell++) {
                left -= DISCOUNT * rows.probabilities[cell] * found.x.get(rows.successors[cell]);
            }
            assertThat(left).isCloseTo(b[state] - found.shift * deflation, within(1e-5));
        }
        assertThat(solve(rows, b, deflation, 3)).isEqualTo(found);
    }
}
