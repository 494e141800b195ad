package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several rewards on one model, through every format. */
class RewardFilesTest {
    private static final FileOptions ANY = FileOptions.defaults().withOptionalRewards(true);
    private static final List<String> NAMES = List.of("reward", "wear", "fuel");
    private static final String TWO = "state,next_state,probability,reward,wear\n0,0,1,1,2\n";

    @TempDir
    Path folder;

    private Path text(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static double paid(Path file, String name) throws IOException {
        return ModelFiles.read(file, ModelOptions.defaults(), ANY.withRewards(name))
                .reward(0, 0, 0);
    }

    /** The rows are shuffled, and some repeat a next state or end the episode. Each pair's means are summed as they are written. */
    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.drn", "m.umb"})
    void eachPairKeepsItsMeans(String name) throws IOException {
        Random random = new Random(name.hashCode());
        double[][][] means = new double[NAMES.size()][30][2];
        List<String> rows = new ArrayList<>();
        for (int pair = 0; pair < 60; pair++) {
            for (int outcome = 0; outcome < 4; outcome++) {
                int[] paid = {random.nextInt(-9, 9), random.nextInt(3), pair % 7};
                rows.add("%s,%s,%s,%s,0.25,some text,%s,%s,%s"
                        .formatted(
                                pair / 2,
                                pair % 2,
                                random.nextInt(6),
                                random.nextInt(9) == 0,
                                paid[0],
                                paid[1],
                                paid[2]));
                for (int i = 0; i < paid.length; i++) {
                    means[i][pair / 2][pair % 2] += paid[i] / 4.0;
                }
            }
        }
        Collections.shuffle(rows, random);
        Model table = ModelFiles.read(text(
                "in.csv",
                "state,action,next_state,done,probability,remark,reward,wear,fuel\n" + String.join("\n", rows)));
        ModelFiles.write(folder.resolve(name), table);
        Model back = ModelFiles.read(folder.resolve(name));
        assertThat(back.rewardNames()).isEqualTo(NAMES);
        assertThat(back.rewardName()).contains("reward");
        for (int i = 0; i < NAMES.size(); i++) {
            Model chosen = ModelFiles.read(
                    folder.resolve(name),
                    ModelOptions.defaults(),
                    ANY.withRewards(NAMES.get(i)).withOtherRewards(false));
            for (Model view : List.of(table.withRewards(NAMES.get(i)), back.withRewards(NAMES.get(i)), chosen)) {
                for (int pair = 0; pair < 60; pair++) {
                    assertThat(view.reward(0, pair / 2, pair % 2))
                            .isCloseTo(means[i][pair / 2][pair % 2], within(1e-14));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec"})
    void rewardsMayDifferByStepAndNextState(String name) throws IOException {
        ModelFiles.write(
                folder.resolve(name),
                ModelFiles.read(text(
                        "in.csv", "step,state,next_state,p,reward,wear\n1,0,0,0.5,0,3\n1,0,1,0.5,0,5\n2,1,1,1,0,7\n")));
        Model wear = ModelFiles.read(folder.resolve(name)).withRewards("wear");
        List<Double> seen = new ArrayList<>();
        wear.forEachTransition(0, 0, 0, (next, _, reward, _) -> seen.add(10 * next + reward));
        assertThat(seen).containsExactlyInAnyOrder(3.0, 15.0);
        assertThat(wear.reward(1, 1, 0)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.drn", "m.umb"})
    void aFilePaysWhatItsModelPaid(String name) throws IOException {
        Path file = folder.resolve(name);
        ModelFiles.write(file, ModelFiles.read(text("in.csv", TWO)).withRewards("wear"));
        assertThat(ModelFiles.read(file).reward(0, 0, 0)).isEqualTo(2);
        assertThat(paid(file, "wear")).isEqualTo(2);
        assertThat(paid(file, name.endsWith("bvec") ? "reward" : "other_reward"))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.csv", "m.bvec", "m.drn", "m.umb"})
    void aChoiceThatWasNotMadeIsStillAskedFor(String name) throws IOException {
        Path file = folder.resolve(name);
        ModelFiles.write(
                file,
                ModelFiles.read(
                        text("in.csv", "state,next_state,p,fuel,wear\n0,0,1,3,4\n"), ModelOptions.defaults(), ANY));
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContainingAll("--rewards", "fuel, wear");
        assertThat(paid(file, "Wear")).isEqualTo(4);
        assertThat(paid(file, "steps")).isEqualTo(1);
    }

    @Test
    void aColumnThatLosesItsRoleKeepsItsRewards() throws IOException {
        Model model =
                ModelFiles.read(text("m.csv", TWO), ModelOptions.defaults(), ANY.withColumns(Map.of("reward", "wear")));
        assertThat(model.reward(0, 0, 0)).isEqualTo(2);
        assertThat(model.withRewards("other_reward").reward(0, 0, 0)).isEqualTo(1);
    }

    @Test
    void aFilesOwnStepsComeFirst() throws IOException {
        Path file = text("m.csv", TWO.replace("wear", "steps"));
        assertThat(paid(file, "steps")).isEqualTo(2);
        assertThat(ModelFiles.read(file).withRewards("steps").reward(0, 0, 0)).isEqualTo(2);
    }

    @Test
    void aFaultHarmsOnlyItsOwnRewards() throws IOException {
        Model model = ModelFiles.read(text("m.csv", TWO + "1,1,1,1.5,\"1,234\"\n2,2,1,1,n/a\n"));
        assertThat(model.reward(0, 1, 0)).isEqualTo(1.5);
        assertThatThrownBy(() -> model.withRewards("wear").summary()).hasMessageContainingAll("line 3", "ambiguous");
        assertThat(ModelFiles.write(folder.resolve("m.drn"), model))
                .singleElement()
                .asString()
                .contains("'wear' are left out", "line 3");
    }

    @Test
    void aDeadlockLoopsIfAnyStructurePaysThere() throws IOException {
        text("m1.srew", "# Reward structure \"early\"\n2 1\n0 3\n");
        text("m2.srew", "# Reward structure \"late\"\n2 1\n1 5\n");
        Model model = ModelFiles.read(text("m.tra", "2 1\n0 1 1\n"), ModelOptions.defaults(), ANY.withRewards("early"));
        assertThat(Planner.solve(model, Criterion.discounted(0.5)).value()).isCloseTo(3, within(1e-6));
        assertThat(Planner.solve(model.withRewards("late"), Criterion.discounted(0.5))
                        .value())
                .isCloseTo(5, within(1e-6));
    }

    @Test
    void namesThatAFormatCannotHoldAreChangedAndNoted() throws IOException {
        Model model = ModelFiles.read(text("in.csv", TWO.replace("wear", "tyre wear")))
                .withNamedRewards("done", (_, _, _, _) -> 9);
        assertThat(ModelFiles.write(folder.resolve("m.drn"), model))
                .containsExactly("the rewards 'tyre wear' are called 'tyre_wear'");
        assertThat(ModelFiles.write(folder.resolve("m.csv"), model))
                .containsExactly("the rewards 'done' are called 'done_reward'");
        assertThat(paid(folder.resolve("m.csv"), "done_reward")).isEqualTo(9);
        assertThat(ModelFiles.write(folder.resolve("m.npz"), model)).isEmpty();
        assertThat(paid(folder.resolve("m.npz"), "tyre wear")).isEqualTo(2);
    }

    @Test
    void onlyAModelThatNeedsItIsInVersionTwo() throws IOException {
        Path file = folder.resolve("m.bvec");
        ModelFiles.write(file, ModelFiles.read(text("one.csv", "state,next_state,p,cost,remark\n0,0,1,3,fine\n")));
        assertThat(Files.readAllBytes(file)[8]).isEqualTo((byte) 1);
        ModelFiles.write(file, ModelFiles.read(text("two.csv", TWO)));
        byte[] bytes = Files.readAllBytes(file);
        assertThat(bytes[8]).isEqualTo((byte) 2);
        for (int at = 0; at < bytes.length; at = at == 11 ? 64 : at + 1) {
            byte[] changed = bytes.clone();
            changed[at] ^= 3;
            Path damaged = Files.write(folder.resolve("damaged.bvec"), changed);
            assertThatThrownBy(() -> ModelFiles.read(damaged, ModelOptions.defaults(), ANY.withFullCheck(true)))
                    .isInstanceOf(InvalidFileException.class);
        }
    }

    @Test
    void aStoredFileOfVersionTwoOpens() throws IOException {
        Model model = ModelFiles.read(Path.of("src/test/resources/rates-v2.bvec"));
        assertThat(model.uniformRate()).hasValue(4);
        assertThat(Planner.solve(model, Criterion.average()).value()).isCloseTo(8, within(1e-6));
        assertThat(Planner.solve(model.withRewards("repairs"), Criterion.average())
                        .value())
                .isCloseTo(0.4, within(1e-6));
    }
}
