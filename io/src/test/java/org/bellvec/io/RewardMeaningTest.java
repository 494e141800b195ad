package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Intervals;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Costs, missing rewards, deadlocks and repeats are read as their owner meant them. */
class RewardMeaningTest {
    private static final FileOptions ANY = FileOptions.defaults().withOptionalRewards(true);
    private static final String TWICE = "2 4;0 0 0.25 b;0 1 0.5 a;0 1 0.25 b;1 1 1";

    @TempDir
    Path folder;

    /** A semicolon ends a line. */
    private Path text(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace(';', '\n'));
    }

    private Path written(String name, Model model) throws IOException {
        ModelFiles.write(folder.resolve(name), model);
        return folder.resolve(name);
    }

    private static Model read(Path file, FileOptions options) throws IOException {
        return ModelFiles.read(file, ModelOptions.defaults(), options);
    }

    @ParameterizedTest
    @CsvSource({
        "cost,true",
        "COST,true",
        "Costs,true",
        "fuel_cost,true",
        "totalCost,true",
        "costPerDay,true",
        "cost2,true",
        "costume,false",
        "accost,false",
        "COSTA,false",
        "time,false"
    })
    void costsAreKnownByTheirName(String name, boolean costs) throws IOException {
        text("m.srew", "# Reward structure \"" + name + "\";1 1;0 3");
        Model prism = ModelFiles.read(text("m.tra", "1 1;0 0 1"));
        assertThat(prism.holdsCosts()).isEqualTo(costs);
        Path drn =
                text("m.drn", "@type: MDP;@reward_models;" + name + ";@nr_states;1;@model;state 0 [3];action a;0 : 1");
        assertThat(ModelFiles.read(drn).holdsCosts()).isEqualTo(costs);
        Path npz = new Npz().add("P", "1, 1, 1", 1).add(name, "1,", 3).write(folder.resolve("own.npz"));
        assertThat(read(npz, ANY.withRewards(name)).holdsCosts()).isEqualTo(costs);
        Model both = ModelBuilder.of(1, 1)
                .transition(0, 0, 0, 1, 2)
                .build()
                .withRewardName("reward")
                .withNamedRewards(name, (_, _, _, _) -> 3);
        for (String file : List.of("m.csv", "m.bvec", "m.npz", "m.drn", "m.umb")) {
            assertThat(ModelFiles.read(written(file, prism)).holdsCosts())
                    .as(file)
                    .isEqualTo(costs);
            Model chosen = read(written(file, both), ANY.withRewards(name));
            assertThat(chosen.holdsCosts()).as(file).isEqualTo(costs);
            assertThat(chosen.reward(0, 0, 0)).isEqualTo(3);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.npz", "m.drn", "m.umb"})
    void costsOfAnyNameStayCosts(String file) throws IOException {
        Model costs =
                ModelBuilder.of(1, 1).transition(0, 0, 0, 1, 2).holdsCosts(true).build();
        for (Model model : List.of(costs, costs.withRewardName("fuel"), costs.withRewardName("reward"))) {
            assertThat(ModelFiles.read(written(file, model)).holdsCosts()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.npz", "m.drn", "m.umb"})
    void missingRewardsAreNeverTakenForZeros(String file) throws IOException {
        Model bare = ModelFiles.read(text("m.tra", "2 2;0 1 1;1 1 1"));
        for (Model model : List.of(bare, read(written(file, bare), ANY))) {
            assertThatThrownBy(() -> Planner.solve(model, Criterion.discounted(0.9)))
                    .hasMessageContaining("no rewards");
            assertThat(Planner.solve(model, Criterion.reach(BitSet.valueOf(new long[] {2})))
                            .value())
                    .isEqualTo(1);
            assertThat(Planner.solve(model.withRewards("steps"), Criterion.finiteHorizon(4))
                            .value())
                    .isEqualTo(4);
            assertThat(Planner.solve(model, Criterion.finiteHorizon(1).withTerminalValues(new double[] {0, 7}))
                            .value())
                    .isEqualTo(7);
        }
        Model zeros = ModelBuilder.of(1, 1).transition(0, 0, 0, 1, 0).build();
        assertThat(ModelFiles.read(written(file, zeros)).hasRewards()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.tra", "m.drn"})
    void aDeadlockIsTheSameWhicheverRewardsAreRead(String name) throws IOException {
        text("m.tra", "2 1;0 1 1");
        text("m1.srew", "2 1;1 5");
        text("m2.srew", "2 1;0 5");
        text(
                "m.drn",
                "@type: DTMC;@reward_models;m1 m2;@nr_states;2;@model;state 0 [0, 5];action 0;1 : 1;state 1 [5, 0]");
        List<String> names = List.of("m1", "m2", "steps");
        double[] values = {45, 5, 1};
        for (String chosen : names) {
            Path file = folder.resolve(name);
            Model alone = read(file, ANY.withRewards(chosen).withOtherRewards(false));
            Model all = read(file, ANY.withRewards(chosen));
            assertThat(Rows.rows(alone)).isEqualTo(Rows.rows(all));
            for (Model model : List.of(all, read(written("copy.umb", all), ANY))) {
                for (int i = 0; i < names.size(); i++) {
                    assertThat(Planner.solve(model.withRewards(names.get(i)), Criterion.finiteHorizon(10))
                                    .value())
                            .isCloseTo(values[i], within(1e-9));
                }
            }
        }
    }

    @Test
    void aUmbDeadlockLoopsIfAStructureThatIsNotChosenPaysThere() throws IOException {
        Path file = new Umb().write(folder.resolve("m.umb"));
        assertThat(Rows.rows(read(file, ANY.withRewards("steps").withOtherRewards(false))))
                .isEqualTo(Rows.rows(read(file, ANY.withRewards("steps"))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 2;0 1 0;0 1 8         | 2
            2 3;0 1 8;0 0 4;0 1 0   | 5
            2 1;0 1 8 b             | 2
            2 2;0 1 8 b;0 1 2 a     | 3
            2 1;0 8:1 a             | 4
            2 2;0 0 4;0 1 0         | 1
            """)
    void repeatsArePaidInOrderOrByAction(String rewards, double mean) throws IOException {
        text("m.trew", rewards);
        assertThat(ModelFiles.read(text("m.tra", TWICE)).reward(0, 0, 0)).isEqualTo(mean);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 2;0 0 6;0 1 6       | line 3: m.tra has 2 such transitions from state 0 to 1
            2 3;0 1 1;0 1 2;0 1 3 | cannot say which pays
            2 1;0 1 6 c           | no such transition under that action
            """)
    void aRewardThatCouldBeEitherRepeatsIsRefused(String rewards, String message) throws IOException {
        text("m.trew", rewards);
        Path file = text("m.tra", TWICE);
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContainingAll("m.trew", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"IMDP", "IDTMC"})
    void prismsIntervalTypesAreRead(String type) throws IOException {
        Model model = ModelFiles.read(text(
                "m.drn",
                "@type: " + type + ";@parameters;;@reward_models;r;@nr_states;2;@nr_choices;2;@model;state 0 [1] init;"
                        + "action 0 [0];0 : [0.2,0.6];1 : [0.4,0.8];state 1 [0];action 0 [0];1 : [1,1]"));
        assertThat(model.unwrap(Intervals.class)).isPresent();
        assertThat(Planner.solve(model, Criterion.discounted(0.5).robust()).value())
                .isCloseTo(1 / 0.9, within(1e-6));
    }

    @Test
    void aStoredFileOfVersionThreeOpens() throws IOException {
        Model model = ModelFiles.read(Path.of("src/test/resources/repeats-v3.bvec"));
        List<String> outcomes = new ArrayList<>();
        model.withRewards("loss").forEachTransition(0, 0, 0, (_, p, reward, _) -> outcomes.add(p + " " + reward));
        assertThat(outcomes).containsExactly("0.99 0.0", "0.01 100.0");
        assertThat(model.reward(0, 0, 0)).isEqualTo(1);
        assertThat(model.stateSets().members("init")).containsExactly(0);
    }
}
