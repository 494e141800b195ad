package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.SolveOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rates and intervals, in every format that holds them. */
class RowKindsTest {
    /** Up for 4/5 of the time, and repaired 2/5 times a unit of time. Inspections leave it up. */
    private static final String MACHINE = """
            state,next_state,rate,reward_rate,reward,repairs,power_rate
            up,down,0.5,10,0,0,3
            down,up,2,0,-5,1,1
            up,up,4,10,-0.25,0,3
            """;

    private static final String INTERVALS = """
            state,action,next_state,lower,upper,reward,wear
            0,go,0,0,0.8,10,1
            0,go,1,0.2,1,10,1
            1,go,0,1,1,-8,2
            """;

    private static final List<String> BOUNDS =
            List.of("0>0 [0.0, 0.8] 10.0", "0>1 [0.2, 1.0] 10.0", "1>0 [1.0, 1.0] -8.0");

    @TempDir
    Path folder;

    private Model read(String name, String text) throws IOException {
        return ModelFiles.read(Files.writeString(folder.resolve(name), text));
    }

    private Model through(String name, Model model) throws IOException {
        ModelFiles.write(folder.resolve(name), model);
        return ModelFiles.read(folder.resolve(name));
    }

    private static double gain(Model model) {
        return Planner.solve(model, Criterion.average()).value();
    }

    private static List<String> bounds(Model model) {
        List<String> all = new ArrayList<>();
        for (int state = 0; state < model.states(); state++) {
            String from = state + ">";
            for (int slot = 0; slot < model.actionCount(0, state); slot++) {
                model.unwrap(Intervals.class)
                        .orElseThrow()
                        .forEachInterval(
                                0,
                                state,
                                model.action(0, state, slot),
                                (next, lower, upper, reward, _) ->
                                        all.add(from + next + " [" + lower + ", " + upper + "] " + reward));
            }
        }
        return all;
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.umb"})
    void ratesKeepTheirValues(String name) throws IOException {
        Model table = read("in.csv", MACHINE);
        for (Model model : List.of(table, through(name, table))) {
            assertThat(gain(model)).isCloseTo(0.8 * (10 - 1) - 0.4 * 5, within(1e-9));
            assertThat(gain(model.withRewards("repairs"))).isCloseTo(0.4, within(1e-9));
            assertThat(gain(model.withRewards("power"))).isCloseTo(2.6, within(1e-9));
            // (α + μ)·9 + λ·(−10), over α(α + λ + μ).
            SolveOptions closely = SolveOptions.defaults().withTolerance(1e-9);
            assertThat(Planner.solve(model, Criterion.discountedAtRate(0.5), closely)
                            .value())
                    .isCloseTo(17.5 / 1.5, within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"power", "power_rate", "Power Rate"})
    void aRateColumnIsNeverPaidByEvent(String chosen) throws IOException {
        Path file = Files.writeString(folder.resolve("m.csv"), MACHINE);
        assertThat(gain(ModelFiles.read(
                        file, ModelOptions.defaults(), FileOptions.defaults().withRewards(chosen))))
                .isCloseTo(2.6, within(1e-9));
    }

    @Test
    void umbStatesPayByTimeAndChoicesAndBranchesByEvent() throws IOException {
        Umb umb = new Umb()
                .index("'discrete'", "'stochastic', 'exit-rate-type': {'type': 'double'}")
                .doubles("state-to-exit-rate.bin", 4, 0.5, 0);
        Model model = ModelFiles.read(umb.write(folder.resolve("m.umb")));
        assertThat(model.reward(0, 0, 0)).isEqualTo(100 + 4 * (10 + 0.25 * 4 + 0.75 * 8));
        assertThat(model.reward(0, 1, 0)).isEqualTo(200 + 0.5 * (30 + 1));
        Path bad = umb.doubles("branch-to-probability.bin", 0.25, 0.5, 1, 1).write(folder.resolve("bad.umb"));
        assertThatThrownBy(() -> ModelFiles.read(bad)).hasMessageContaining("state 0 probabilities that sum to 0.75");
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.drn", "m.umb"})
    void intervalsAreKept(String name) throws IOException {
        Model back = through(name, read("in.csv", INTERVALS));
        assertThat(bounds(back)).isEqualTo(BOUNDS);
        assertThat(bounds(back.withRewards("wear")))
                .containsExactly("0>0 [0.0, 0.8] 1.0", "0>1 [0.2, 1.0] 1.0", "1>0 [1.0, 1.0] 2.0");
    }

    @Test
    void stormsIntervalsAreRead() throws IOException {
        String drn =
                "@type: MDP\n@reward_models\na reward \n@nr_states\n2\n@model\nstate 0 [[1, 2], [4, 4]] init\naction go [0, 6]\n0 : [0, 4/5]\n1 : [ 0.2 ,1]\nstate 1 [0, [-8, -8]]\naction go\n0 : 1\n";
        Model model = read("m.drn", drn);
        assertThat(bounds(model)).isEqualTo(BOUNDS);
        assertThatThrownBy(() -> model.withRewards("a").summary())
                .hasMessageContaining("line 7: the reward is an interval");
        assertThatThrownBy(() -> read("m.drn", drn.replace("0 : 1", "0 : [0.1, 0.9]")))
                .hasMessageContainingAll("line 12", "upper bounds sum to 0.9");
    }

    @Test
    void umbIntervalsMayBeRational() throws IOException {
        BigInteger[] quarters = IntStream.of(0, 2, 2, 3, 4, 4, 3, 4)
                .boxed()
                .flatMap(n -> Stream.of(n, 4))
                .map(BigInteger::valueOf)
                .toArray(BigInteger[]::new);
        Umb umb = new Umb()
                .index("{'type': 'double'}", "{'type': 'rational-interval'}")
                .wide("branch-to-probability.bin", 1, quarters);
        assertThat(bounds(ModelFiles.read(umb.write(folder.resolve("m.umb")))))
                .containsExactly(
                        "0>0 [0.0, 0.5] 114.0",
                        "0>2 [0.5, 0.75] 118.0",
                        "0>1 [1.0, 1.0] 120.0",
                        "1>0 [0.75, 1.0] 231.0");
    }

    @Test
    void probabilitiesComeFirstUnlessIntervalsAreAskedFor() throws IOException {
        Path file = Files.writeString(
                folder.resolve("m.csv"),
                "state,next_state,probability,lower,upper,rate,reward\n0,0,0.1,0,0.5,7,10\n0,1,0.9,0.5,1,7,0\n");
        Model plain = ModelFiles.read(file);
        assertThat(plain.reward(0, 0, 0)).isEqualTo(1);
        assertThat(plain.uniformRate()).isEmpty();
        assertThat(bounds(ModelFiles.read(
                        file, ModelOptions.defaults(), FileOptions.defaults().withIntervals(true))))
                .containsExactly("0>0 [0.0, 0.5] 10.0", "0>1 [0.5, 1.0] 0.0");
    }

    @Test
    void aFormatRefusesWhatItCannotHold() throws IOException {
        Model rates = read("rates.csv", MACHINE);
        Model intervals = read("intervals.csv", INTERVALS.replace("1,10,1", "1,0,1"));
        assertThat(bounds(through("m.umb", intervals))).isEqualTo(bounds(intervals));
        for (String name : List.of("m.npz", "m.drn")) {
            assertThatThrownBy(() -> through(name, rates)).hasMessageContaining("continuous time");
        }
        for (String name : List.of("m.npz", "m.drn", "m.bvec")) {
            assertThatThrownBy(() -> through(name, intervals)).hasMessageContainingAll("cannot hold", "intervals");
            assertThat(folder.resolve(name)).doesNotExist();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            lower,upper,reward;a,a,1,1,0;b,a,0.6,1,0;b,b,0.5,1,0 | line 3: State 'b', action '0': the lower bounds sum to 1.1
            lower,upper,reward;b,a,0,0.5,0;a,a,1,1,0;b,b,0,0.4,0 | line 2: State 'b', action '0': the upper bounds sum to 0.9
            lower,upper,reward;a,a,0,1,0;a,b,0.7,0.6,0           | line 3: State 'a', action '0': the interval
            lower,reward;a,a,1,0                                 | no column 'upper'
            rate,cost_rate;a,b,1,2;b,a,1,0;a,c,1,3               | line 4: the amount per unit of time is 3.0, but it is 2.0 on line 2
            rate,cost_rate;a,b,-1,2                              | line 2: the rate '-1' is negative
            rate,cost_rate;a,b,1,2;a,c,1e200,2                   | line 3: State 'a', action '0': a rate is 1.0E200
            rate,cost_rate,reward;a,b,1,2,3                      | 'reward' and 'cost_rate' both mean
            rate,cost_rate,step;a,b,1,2,1                        | cannot have a column 'step'
            rate,cost,action;a,b,1,2,go;a,c,1,2,Go               | look alike
            rate,cost;a,b,1,2;A,c,1,2                            | look alike
            rate;a,b,1                                           | no column 'reward_rate'
            """)
    void faultsAreNamed(String table, String message) {
        assertThatThrownBy(() -> read("m.csv", "state,next_state," + table.replace(';', '\n')))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining(message);
    }
}
