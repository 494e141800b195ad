package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bellvec.io.Rows.rows;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UmbTest {
    @TempDir
    Path folder;

    private Model read(Umb umb) throws IOException {
        return ModelFiles.read(umb.write(folder.resolve("m.umb")));
    }

    @Test
    void anArchiveIsReadPlainOrCompressedUnderOneName() throws IOException {
        byte[] tar = Archives.tar(new Umb().entries);
        for (byte[] bytes : List.of(tar, Archives.gzip(tar), Archives.xz(tar))) {
            Model model = ModelFiles.read(
                    Files.write(folder.resolve("m.umb"), bytes),
                    ModelOptions.defaults(),
                    FileOptions.defaults().withRewards("Time"));
            assertThat(rows(model))
                    .containsExactly(
                            "(true,-1,-10) gå! 117.0 {0=0.25, 2=0.75}",
                            "(true,-1,-10) 1 120.0 {1=1.0}",
                            "(false,1,2) gå! 231.0 {0=1.0}");
            assertThat(model.start().stateAt(0)).isEqualTo(1);
            assertThat(model.stateSets().get("the Goal").stream()).containsExactly(2);
        }
    }

    @Test
    void aChainLeavesOutItsMappings() throws IOException {
        Umb chain = new Umb()
                .index("'#players': 1", "'#players': 0")
                .index("'#choice-actions': 2", "'#choice-actions': 0")
                .index("'#branches': 4", "'#branches': 3")
                .longs("branch-to-target.bin", 1, 2, 2)
                .doubles("branch-to-probability.bin", 1, 1, 1);
        chain.entries.keySet().removeIf(name -> name.matches(".*(choices|branches|valuations).*"));
        assertThat(rows(read(chain))).containsExactly("0 0 100.0 {1=1.0}", "1 0 200.0 {2=1.0}", "2 0 0.0 {2=1.0}");
    }

    @Test
    void rationalsRoundOnceKeepTinyProbabilitiesAndReportDust() throws IOException {
        BigInteger one = BigInteger.ONE;
        BigInteger huge = BigInteger.TEN.pow(400);
        BigInteger third = one.shiftLeft(2046);
        Umb exact = new Umb().index("{'type': 'double'}", "{'type': 'rational', 'size': 4096}");
        // This denominator has its top bit set, and is not negative for that.
        BigInteger whole = third.multiply(BigInteger.valueOf(3));
        exact.wide("branch-to-probability.bin", 32, one, huge, huge, huge, one, one, one, one);
        assertThat(rows(read(exact)).getFirst()).endsWith("{0=4.9E-324, 2=1.0}");
        exact.wide(
                "branch-to-probability.bin",
                32,
                third,
                whole,
                BigInteger.TWO,
                BigInteger.valueOf(3),
                one,
                one,
                one,
                one);
        assertThat(rows(read(exact)).getFirst()).endsWith("{0=" + 1.0 / 3 + ", 2=" + 2.0 / 3 + "}");
        exact.wide("branch-to-probability.bin", 32, one.negate(), BigInteger.TEN.pow(17), one, one, one, one, one, one);
        assertThat(read(exact).summary().largestRescale()).isEqualTo(1e-17);
        exact.wide("branch-to-probability.bin", 32, one, BigInteger.ZERO, one, one, one, one, one, one);
        assertThatThrownBy(() -> read(exact))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContaining("NaN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'discrete'           | 'stochastic'                | no exit rates
            'discrete'           | 'urgent-stochastic'         | Markov automata
            {'type': 'double'}   | {'type': 'int-interval'}    | of type 'int-interval'
            'double', 'size': 64 | 'rational-interval'         | the index implies 96
            '#players': 1        | '#players': 2               | games
            '#observations': 0   | '#observations': 3          | POMDPs
            branch-probability   | other                       | no probabilities
            'format-version': 1  | 'format-version': 2         | version 2
            '#states': 3         | '#states': 2000000000       | the index implies
            '#branches': 4       | '#branches': 1e30           | '#branches' in index.json must be a whole number
            'time':              | 'time'                      | not valid JSON
            """)
    void whatIsNotReadIsNamed(String old, String replacement, String message) {
        assertThatThrownBy(() -> read(new Umb().index(old, replacement)))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContainingAll("m.umb", message);
    }

    @Test
    void faultyArraysAreNamed() {
        assertThatThrownBy(() -> read(new Umb().longs("branch-to-target.bin", 0, 3, 1, 0)))
                .hasMessageContaining("'branch-to-target.bin' holds 3");
        assertThatThrownBy(() -> read(new Umb().longs("choice-to-branches.bin", 0, 3, 2, 4)))
                .hasMessageContaining("must ascend from 0 to 4");
        assertThatThrownBy(() -> read(new Umb().doubles("branch-to-probability.bin", 0.25, 0.5, 1, 1)))
                .hasMessageContaining("sum to 0.75");
    }

    @Test
    void whatIsWrittenHasTheSpecifiedArraysAndTheSameBytesEachTime() throws IOException {
        Path file = folder.resolve("out.umb");
        Model model = read(new Umb());
        ModelFiles.write(file, model);
        byte[] first = Files.readAllBytes(file);
        ModelFiles.write(file, model);
        assertThat(file).hasBinaryContent(first);

        Umb expected = new Umb();
        expected.entries.clear();
        expected.longs("state-to-choices.bin", 0, 2, 3, 4)
                .longs("state-is-initial.bin", 0b010)
                .longs("choice-to-branches.bin", 0, 2, 3, 4, 5)
                .longs("branch-to-target.bin", 0, 2, 1, 0, 2)
                .doubles("branch-to-probability.bin", 0.25, 0.75, 1, 1, 1)
                .longs("actions/choices/string-mapping.bin", 0, 4, 5)
                .longs("annotations/aps/set-0/states/values.bin", 0b100)
                .doubles("annotations/rewards/reward/choices/values.bin", 117, 120, 231, 0);
        Map<String, byte[]> written = Archives.unpack(file);
        assertThat(written.keySet()).first().isEqualTo("index.json");
        expected.entries.forEach(
                (name, bytes) -> assertThat(written.get(name)).as(name).isEqualTo(bytes));
        assertThat(ModelFiles.read(file).stateSets().names()).containsExactly("init", "the Goal");
    }
}
