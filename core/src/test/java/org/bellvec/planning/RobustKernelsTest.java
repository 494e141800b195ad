package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.bellvec.builder.IntervalModelBuilder;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows of every length and layout, against sorting in exact arithmetic. Over a horizon the bound is rounding alone. */
@Tag("kernels")
class RobustKernelsTest {
    private static final int HORIZON = 4;
    private static final double DISCOUNT = 0.875;
    private static final SolveOptions SCALAR =
            SolveOptions.defaults().withKernels(Kernels.SCALAR).withThreads(1);

    private record Outcome(int next, double lower, double upper, double reward, boolean done) {}

    @Test
    void theBoundCoversTheRounding() {
        for (int seed = 0; seed < 48; seed++) {
            Random random = new Random(seed);
            int states = 20 + random.nextInt(30);
            double radius = seed % 2 == 0 ? 0 : 2 * random.nextDouble();
            IntervalModelBuilder intervals = IntervalModelBuilder.of(states, 3);
            ModelBuilder points = ModelBuilder.of(states, 3);
            List<List<List<Outcome>>> rows = new ArrayList<>();
            for (int state = 0; state < states; state++) {
                rows.add(new ArrayList<>());
                for (int action = 0, count = 1 + random.nextInt(3); action < count; action++) {
                    List<Outcome> row = row(random, state, states, seed % 3, radius > 0);
                    rows.getLast().add(row);
                    for (Outcome o : row) {
                        if (radius > 0) {
                            points = o.done
                                    ? points.ending(state, action, o.next, o.lower, o.reward)
                                    : points.transition(state, action, o.next, o.lower, o.reward);
                        } else {
                            intervals = o.done
                                    ? intervals.ending(state, action, o.next, o.lower, o.upper, o.reward)
                                    : intervals.transition(state, action, o.next, o.lower, o.upper, o.reward);
                        }
                    }
                }
            }
            Criterion plain = Criterion.finiteHorizon(HORIZON, DISCOUNT);
            Criterion criterion = radius > 0 ? plain.robust(radius) : plain.robust();
            try (Model model = radius > 0 ? points.build() : intervals.build()) {
                Solution found = Planner.solve(model, criterion);
                assertThat(found.values())
                        .isEqualTo(Planner.solve(model, criterion, SCALAR).values());
                assertThat(found.errorBound()).isLessThan(1e-11);
                BigDecimal[] exact = exact(rows, radius);
                for (int state = 0; state < states; state++) {
                    assertThat(exact[state]
                                    .subtract(new BigDecimal(found.value(state)))
                                    .abs()
                                    .doubleValue())
                            .as("seed %d", seed)
                            .isLessThanOrEqualTo(found.errorBound());
                }
            }
        }
    }

    /** Layout 0 is scattered, 1 a band of neighbours, and 2 a run of states. The centre is dyadic, and sums to exactly 1. */
    private static List<Outcome> row(Random random, int state, int states, int layout, boolean isPoint) {
        int length = layout == 1 ? 3 : 1 + random.nextInt(layout == 0 ? 40 : states);
        int[] cuts =
                random.ints(1, 1 << 30).distinct().limit(length - 1).sorted().toArray();
        double shared = random.nextBoolean() ? random.nextGaussian() : Double.NaN;
        List<Outcome> row = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            double centre = ((i == length - 1 ? 1 << 30 : cuts[i]) - (i == 0 ? 0 : cuts[i - 1])) * 0x1p-30;
            row.add(new Outcome(
                    layout == 0 ? random.nextInt(states) : layout == 1 ? (state + i) % states : i,
                    isPoint ? centre : centre * Math.max(0, 1.5 * random.nextDouble() - 0.5),
                    isPoint ? centre : Math.min(1, centre + 0.3 * random.nextDouble()),
                    Double.isNaN(shared) ? random.nextGaussian() : shared,
                    layout == 0 && random.nextInt(10) == 0));
        }
        return row;
    }

    private static BigDecimal[] exact(List<List<List<Outcome>>> rows, double radius) {
        BigDecimal[] values = new BigDecimal[rows.size()];
        Arrays.fill(values, BigDecimal.ZERO);
        for (int step = 0; step < HORIZON; step++) {
            BigDecimal[] later = values;
            values = rows.stream()
                    .map(own -> own.stream()
                            .map(row -> worst(row, radius, later))
                            .max(Comparator.naturalOrder())
                            .orElseThrow())
                    .toArray(BigDecimal[]::new);
        }
        return values;
    }

    /** Starts from the upper bounds, with the shift on the worst outcome, and takes the excess off the best ones. */
    private static BigDecimal worst(List<Outcome> row, double radius, BigDecimal[] values) {
        List<Outcome> best = row.stream()
                .sorted(Comparator.comparing((Outcome o) -> worth(o, values)).reversed())
                .toList();
        BigDecimal shift = new BigDecimal(radius / 2);
        BigDecimal excess = row.stream()
                .map(o -> new BigDecimal(o.upper))
                .reduce(shift, BigDecimal::add)
                .subtract(BigDecimal.ONE);
        BigDecimal sum = shift.multiply(worth(best.getLast(), values));
        for (Outcome o : best) {
            BigDecimal taken = excess.min(new BigDecimal(o.upper).subtract(new BigDecimal(radius > 0 ? 0 : o.lower)));
            excess = excess.subtract(taken);
            sum = sum.add(new BigDecimal(o.upper).subtract(taken).multiply(worth(o, values)));
        }
        return sum;
    }

    private static BigDecimal worth(Outcome o, BigDecimal[] values) {
        return new BigDecimal(o.reward)
                .add(o.done ? BigDecimal.ZERO : new BigDecimal(DISCOUNT).multiply(values[o.next]));
    }

    /** Long enough for C2 to take over, and large enough for several threads. */
    @ParameterizedTest
    @ValueSource(strings = {"garnet:states=15000,actions=4,branching=5", "grid:size=160", "dense:states=301,actions=3"})
    void everyKernelAndThreadCountGivesTheSameBits(String name) {
        try (Model model = Catalog.create(name)) {
            Criterion criterion = Criterion.finiteHorizon(30).robust(0.3);
            assertThat(Planner.solve(model, criterion, SolveOptions.defaults().withThreads(3))
                            .values())
                    .isEqualTo(Planner.solve(model, criterion, SCALAR).values());
        }
    }
}
