package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.builder.RateModelBuilder;
import org.bellvec.model.InvalidModelException;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.Policy;
import org.bellvec.testing.Ratio;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds uniformisation to the equations of the generator itself, solved in fractions for every policy. */
class ContinuousTimeTest {
    private static final int STATES = 4;
    private static final int ACTIONS = 2;
    private static final int TARGET = STATES - 1;

    /** Every policy goes round all states. By state, action and next state. */
    private static final class Generator {
        final double[][][] rates = new double[STATES][ACTIONS][STATES];
        final double[][][] lumps = new double[STATES][ACTIONS][STATES];
        final double[][] flows = new double[STATES][ACTIONS];

        static Generator draw(long seed, double spread) {
            SplittableRandom random = new SplittableRandom(seed);
            Generator drawn = new Generator();
            double unit = Math.pow(10, random.nextInt(-3, 4));
            for (int state = 0; state < STATES; state++) {
                for (int action = 0; action < ACTIONS; action++) {
                    drawn.flows[state][action] = random.nextDouble(-5, 5);
                    for (int next = 0; next < STATES; next++) {
                        if (next == (state + 1) % STATES || random.nextBoolean()) {
                            double rate = unit * random.nextDouble(0.1, 1) * (random.nextInt(3) == 0 ? spread : 1);
                            drawn.rates[state][action][next] = rate;
                            drawn.lumps[state][action][next] = random.nextDouble(-1, 1) / rate;
                        }
                    }
                }
            }
            return drawn;
        }

        Model model() {
            RateModelBuilder builder = RateModelBuilder.of(STATES, ACTIONS);
            for (int action = 0; action < ACTIONS; action++) {
                for (int state = TARGET; state >= 0; state--) {
                    builder.rewardRate(state, action, flows[state][action]);
                    for (int next = 0; next < STATES; next++) {
                        builder.transition(state, action, next, rates[state][action][next], lumps[state][action][next]);
                    }
                }
            }
            return builder.build();
        }

        /** The rows of (αI − Q)v = r, with r last. The policy has a bit for each state. */
        Ratio[][] equations(int policy, double discountRate) {
            Ratio[][] rows = new Ratio[STATES][STATES + 1];
            for (int state = 0; state < STATES; state++) {
                int action = (policy >> state) & 1;
                Ratio[] row = rows[state];
                Arrays.fill(row, Ratio.ZERO);
                row[state] = Ratio.of(discountRate);
                row[STATES] = Ratio.of(flows[state][action]);
                for (int next = 0; next < STATES; next++) {
                    Ratio rate = Ratio.of(rates[state][action][next]);
                    row[state] = row[state].plus(rate);
                    row[next] = row[next].minus(rate);
                    row[STATES] = row[STATES].plus(rate.times(Ratio.of(lumps[state][action][next])));
                }
            }
            return rows;
        }

        /** The gain, and then the bias of each state but the first, whose bias is 0. */
        Ratio[] gainAndBias(int policy) {
            Ratio[][] rows = equations(policy, 0);
            Stream.of(rows).forEach(row -> row[0] = Ratio.ONE);
            return solve(rows);
        }

        Ratio[] timeToTarget(int policy) {
            Ratio[][] rows = equations(policy, 0);
            Stream.of(rows).forEach(row -> row[STATES] = Ratio.ONE);
            Arrays.setAll(rows[TARGET], column -> column == TARGET ? Ratio.ONE : Ratio.ZERO);
            return solve(rows);
        }
    }

    private static Ratio[] solve(Ratio[][] rows) {
        for (int column = 0; column < STATES; column++) {
            int pivot = column;
            while (rows[pivot][column].sign() == 0) {
                pivot++;
            }
            Ratio[] chosen = rows[pivot];
            rows[pivot] = rows[column];
            rows[column] = chosen;
            for (int other = 0; other < STATES; other++) {
                Ratio factor = other == column ? Ratio.ZERO : rows[other][column].dividedBy(chosen[column]);
                Ratio[] row = rows[other];
                Arrays.setAll(row, i -> row[i].minus(factor.times(chosen[i])));
            }
        }
        return IntStream.range(0, STATES)
                .mapToObj(i -> rows[i][STATES].dividedBy(rows[i][i]))
                .toArray(Ratio[]::new);
    }

    private static int bits(Policy policy) {
        return IntStream.range(0, STATES)
                .map(state -> Math.max(0, policy.action(0, state)) << state)
                .sum();
    }

    private static void assertOptimal(Model model, Criterion criterion, IntFunction<Ratio[]> valuesOf) {
        List<Ratio[]> all = IntStream.range(0, 1 << STATES).mapToObj(valuesOf).toList();
        for (Criterion sense : List.of(criterion, criterion.minimized())) {
            Solution solution = Planner.solve(model, sense);
            Solution evaluated = Planner.evaluate(model, sense, solution.policy());
            assertThat(solution.converged()).as("%s: %s", sense, solution).isTrue();
            for (int state = 0; state < STATES; state++) {
                int at = state;
                List<Ratio> sorted =
                        all.stream().map(values -> values[at]).sorted().toList();
                Ratio best = sense.minimizes() ? sorted.getFirst() : sorted.getLast();
                Ratio own = all.get(bits(solution.policy()))[state];
                assertThat(best.isWithin(solution.errorBound(), Ratio.of(solution.value(state))))
                        .as("%s: %s, not %s", sense, solution, best.toDouble())
                        .isTrue();
                assertThat(best.isWithin(solution.policyLossBound(), own)).isTrue();
                assertThat(own.isWithin(evaluated.errorBound(), Ratio.of(evaluated.value(state))))
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e6, 1e12})
    void everyCriterionIsWithinItsBound(double spread) {
        BitSet target = new BitSet();
        target.set(TARGET);
        for (int seed = 0; seed < 12; seed++) {
            Generator generator = Generator.draw(seed, spread);
            double discountRate = seed % 2 == 0 ? 0.05 : 3e-7;
            try (Model model = generator.model()) {
                assertOptimal(
                        model,
                        Criterion.discountedAtRate(discountRate),
                        policy -> solve(generator.equations(policy, discountRate)));
                assertOptimal(
                        model,
                        Criterion.average(),
                        policy -> Collections.nCopies(STATES, generator.gainAndBias(policy)[0])
                                .toArray(Ratio[]::new));
                assertOptimal(model.withRewards("steps"), Criterion.totalUntil(target), generator::timeToTarget);
            }
        }
    }

    @Test
    void theBiasIsInTheUsersUnit() {
        Generator generator = Generator.draw(5, 10);
        Solution solution = Planner.solve(generator.model(), Criterion.average());
        Ratio[] exact = generator.gainAndBias(bits(solution.policy()));
        for (int state = 1; state < STATES; state++) {
            double bias = exact[state].toDouble();
            assertThat(solution.bias(state)).isCloseTo(bias, within(1e-9 * Math.abs(bias)));
        }
    }

    /** Up, it earns 10 a unit of time and fails at rate 1/2. Down, it is repaired at rate 2. */
    private static Model machine() {
        return RateModelBuilder.of(2, 1)
                .rewardRate(0, 0, 10)
                .transition(0, 0, 1, 0.5, 0)
                .transition(1, 0, 0, 2, 0)
                .build();
    }

    /** A discount near 1 cannot hold all the digits of a small rate. A constant reward rate r is worth r/α. */
    @ParameterizedTest
    @ValueSource(doubles = {0.3, 7e-4, 3e-5, 1e-6, 7e-8, 1e-13})
    void theBoundCoversTheRoundingOfTheDiscount(double rate) {
        Solution solution = Planner.solve(
                machine().withRewards("steps"),
                Criterion.discountedAtRate(rate),
                SolveOptions.defaults().withRelativeTolerance(1e-6));
        assertThat(solution.converged()).isTrue();
        assertThat(Ratio.ONE.dividedBy(Ratio.of(rate)).isWithin(solution.errorBound(), Ratio.of(solution.value())))
                .isTrue();
    }

    @Test
    void occupanciesAreTimes() {
        Policy policy = Planner.solve(machine(), Criterion.average()).policy();
        assertThat(Occupancy.of(machine(), Criterion.average(), policy).weight(0, 1))
                .isCloseTo(0.2, within(1e-9));
        // Down for λ/(α(α + λ + μ)) of discounted time.
        assertThat(Occupancy.of(machine(), Criterion.discountedAtRate(0.5), policy)
                        .weight(0, 1))
                .isCloseTo(1.0 / 3, within(1e-9));
    }

    @Test
    void endingsAndStatesThatNeverMove() {
        Model model = RateModelBuilder.of(2, 1)
                .ending(0, 0, 0, 3, 8)
                .transition(0, 0, 1, 1, 0)
                .rewardRate(1, 0, 4)
                .build();
        assertThat(Planner.solve(model, Criterion.average()).value()).isCloseTo(1, within(1e-6));
        assertThat(Planner.solve(model, Criterion.discountedAtRate(1)).value()).isCloseTo((24 + 4) / 5.0, within(1e-6));
        assertThat(Planner.solve(ModelBuilder.copyOf(model, ModelOptions.defaults()), Criterion.discountedAtRate(1))
                        .value(1))
                .isCloseTo(4, within(1e-6));
    }

    @Test
    void whatHasNoMeaningIsRefused() {
        for (Criterion criterion : List.of(
                Criterion.discounted(0.9),
                Criterion.finiteHorizon(3),
                Criterion.reach(new BitSet(), 3),
                Criterion.reach(new BitSet()).robust(0.1))) {
            assertThatThrownBy(() -> Planner.solve(machine(), criterion)).hasMessageContaining("continuous time");
        }
        Model steps = ModelBuilder.of(1, 1).transition(0, 0, 0, 1, 1).build();
        assertThatThrownBy(() -> Planner.solve(steps, Criterion.discountedAtRate(1)))
                .hasMessageContaining("has steps");
        assertThatThrownBy(() -> RateModelBuilder.of(1, 1).transition(0, 0, 0, -1, 0))
                .isInstanceOf(InvalidModelException.class)
                .hasMessageContaining("a rate is -1");
    }
}
