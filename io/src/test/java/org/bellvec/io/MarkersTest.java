package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bellvec.io.Rows.rows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.TarInput;
import org.bellvec.model.Labels;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.model.StateSets;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What other tools see of a written model, and what becomes of a file that was edited. */
class MarkersTest {
    @TempDir
    Path folder;

    /** It ends in state 1, which has rows of its own, or stops in the terminal state 2. */
    private static ModelBuilder game() {
        return ModelBuilder.of(3, 1)
                .ending(0, 0, 1, 0.25, 8)
                .transition(0, 0, 0, 0.5, 0)
                .transition(0, 0, 2, 0.25, 0)
                .transition(1, 0, 1, 1, 5)
                .stateSets(StateSets.of(Map.of("won", BitSet.valueOf(new long[] {2}))));
    }

    private Path written(String name, Model model) throws IOException {
        ModelFiles.write(folder.resolve(name), model);
        return folder.resolve(name);
    }

    private Model edited(String pattern, String replacement) throws IOException {
        Path file = written("m.drn", game().build());
        String text = Files.readString(file);
        assertThat(text).containsPattern(pattern);
        return ModelFiles.read(Files.writeString(file, text.replaceAll(pattern, replacement)));
    }

    @Test
    void aToolThatSkipsThemGetsTheSameValues() throws IOException {
        Model plain = edited("//.*", "");
        assertThat(rows(plain))
                .containsExactly(
                        "0 0 2.0 {0=0.5, 2=0.25, 3=0.25}", "1 0 5.0 {1=1.0}", "2 0 0.0 {2=1.0}", "3 0 0.0 {3=1.0}");
        assertThat(Planner.solve(plain, Criterion.reach(plain.stateSets().get("won")))
                        .value())
                .isCloseTo(0.5, within(1e-6));
    }

    @Test
    void anEditedRewardCounts() throws IOException {
        assertThat(edited("\\[2.0]", "[3]").reward(0, 0, 0)).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 : 1.0       | 1 : 1.0       | state 2 should only loop
            state 3 .0.   | state 3 [1]   | state 3 should only loop, and pay nothing
            ending 3 1    | ending 2 1    | for other states
            ending 3 1    | ending 3 3    | for other states
            terminal 2    | terminal 2000000000 | for other states
            terminal 2    | start 1 1     | another start
            terminal 2    | absorbing 2   | needs a newer bellvec
            """)
    void thoseThatDoNotFitAreRefused(String pattern, String replacement, String message) {
        assertThatThrownBy(() -> edited(pattern, replacement))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContainingAll("m.drn", message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.drn", "m.umb", "m.npz", "m.bvec"})
    void initKeepsItsMeaningBesideAnotherStart(String name) throws IOException {
        Model model = game().stateSets(StateSets.of(Map.of("init", BitSet.valueOf(new long[] {1}))))
                .start(StartDistribution.at(2))
                .build();
        Model back = ModelFiles.read(written(name, model));
        assertThat(back.start().stateAt(0)).isEqualTo(2);
        assertThat(back.stateSets().members("init")).containsExactly(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.drn", "m.umb", "m.npz"})
    void theFilesNumbersWorkUnlessNamesAreNumbers(String name) throws IOException {
        Labels words = Labels.of(List.of("a \"b\"", "100%\n", "+"));
        Labels back = ModelFiles.read(written(name, game().stateLabels(words).build()))
                .stateLabels();
        assertThat(List.of(back.name(0), back.name(1), back.name(2))).containsExactly("a \"b\"", "100%\n", "+");
        assertThat(back.indexOf("2")).hasValue(2);
        Labels numbers = Labels.of(List.of("1", "2", "3"));
        assertThat(ModelFiles.read(written(name, game().stateLabels(numbers).build()))
                        .stateLabels()
                        .indexOf("0"))
                .isEmpty();
    }

    @Test
    void aTableNeedsNoColumnToStartInItsLowestState() throws IOException {
        Model ruin = ModelBuilder.of(2, 1).transition(1, 0, 0, 1, 3).build();
        assertThat(written("m.csv", ruin)).content().doesNotContain("start_probability");
    }

    @Test
    void aTableRefusesWhatItWouldChange() {
        assertThatThrownBy(() ->
                        written("m.csv", game().start(StartDistribution.at(2)).build()))
                .hasMessageContaining("start in the terminal state '2'");
        assertThatThrownBy(() -> written(
                        "m.csv",
                        game().stateLabels(Labels.of(List.of("a", "b", "won"))).build()))
                .hasMessageContaining("'won' would come to mean the state");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0.5;a,b,0.5,0,0.25;b,b,1,0,0.5 | line 3: the start probability is 0.25, but it is 0.5
            0.5;a,b,0.5,0,;b,b,1,0,0       | 'start_probability': The start probabilities
            """)
    void aTablesStartIsChecked(String rest, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("m.csv"),
                "state,next_state,p,reward,start_probability\na,a,0.5,0," + rest.replace(';', '\n'));
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lower,upper,reward;0,a,0,0,1,3;0,a,1,0,1,3 | choices
            lower,upper,reward;0,a,0,0,1,3;0,a,1,0,1,4 | branches
            p,reward;0,a,0,0.5,3;0,a,1,0.5,4           | choices
            rate,reward;0,a,1,2,3;1,a,0,1,4            | states
            rate,reward_rate;0,a,1,2,3;0,b,1,1,3       | states
            rate,reward_rate;0,a,1,2,3;0,b,1,1,4       | choices
            """)
    void umbRewardsAreWherePrismLooks(String table, String entities) throws IOException {
        Path csv = Files.writeString(folder.resolve("m.csv"), "state,action,next_state," + table.replace(';', '\n'));
        List<String> arrays = new ArrayList<>();
        try (TarInput tar = TarInput.open(written("m.umb", ModelFiles.read(csv)), ProgressListener.NONE)) {
            while (tar.next()) {
                arrays.add(tar.name());
            }
        }
        assertThat(arrays)
                .filteredOn(name -> name.startsWith("annotations/rewards"))
                .containsExactly("annotations/rewards/reward/" + entities + "/values.bin");
    }
}
