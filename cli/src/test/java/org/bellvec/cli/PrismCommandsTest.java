package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bellvec.io.StandalonePolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrismCommandsTest {
    private static final Path COURIER = Run.CHECKOUT.resolve("examples/courier.prism");
    private static final Path PROPERTIES = Run.CHECKOUT.resolve("examples/courier.props");

    /** Ride, and after a flat tyre walk the last district: 2 + 0.8 × 2 + 0.2 × 7. */
    private static final double QUICKEST = 5;

    private static final String FLAGS = " --const N=2 --total --until delivered --minimize --json";

    @TempDir
    Path folder;

    @Test
    void aPropertyIsGivenByItsTextOrItsName() {
        Run text = Run.of("solve {} --const N=2 --property Rmin=?[F\"delivered\"] --json --verify", COURIER);
        assertThat(text.number("value")).isCloseTo(QUICKEST, within(1e-9));
        assertThat(text.text("verified")).isEqualTo("true");
        assertThat(Run.of(
                                "solve {} --const N=2,deadline=4 --properties {} --property on_time --json",
                                COURIER,
                                PROPERTIES)
                        .number("value"))
                .isCloseTo(0.8, within(1e-9));
        assertThat(Run.of("solve {} --const N=2 --properties {} --property arrives --json", COURIER, PROPERTIES)
                        .text("holds"))
                .isEqualTo("true");
    }

    @Test
    void aRefusedPropertySparesTheOthers() {
        Run all = Run.of("solve {} --const N=2 --properties {}", COURIER, PROPERTIES);
        assertThat(all.status()).isEqualTo(2);
        assertThat(all.out())
                .containsPattern("quickest +5 ")
                .containsPattern("on_time +refused")
                .containsPattern("no_flat +0.8 ")
                .containsPattern("arrives +true");
        assertThat(all.err()).contains("--const deadline=VALUE");
    }

    @ParameterizedTest
    @CsvSource({"policy.csv", "policy.policy"})
    void aPolicyHasAColumnForEachVariableAndReadsBack(String name) throws IOException {
        Path policy = folder.resolve(name);
        assertThat(Run.of("solve {} --const N=2 --property Rmin=?[F(place=N)] --json --out {}", COURIER, policy)
                        .number("value"))
                .isCloseTo(QUICKEST, within(1e-9));
        assertThat(Run.of("evaluate {} --policy {}" + FLAGS, COURIER, policy).number("value"))
                .isCloseTo(QUICKEST, within(1e-9));
        assertThat(Run.of("simulate {} --policy {} --const N=2 --horizon 5 --minimize", COURIER, policy)
                        .status())
                .isZero();
        if (name.endsWith(".csv")) {
            assertThat(Files.readAllLines(policy))
                    .startsWith("place,flat,action,value")
                    .anyMatch(line -> line.startsWith("1,true,walk,7"));
        } else {
            StandalonePolicy alone = StandalonePolicy.read(policy);
            assertThat(alone.actionLabels().name(alone.action(0, new double[] {1, 1})))
                    .isEqualTo("walk");
            assertThat(alone.covers(new double[] {0, 1})).isFalse();
        }
    }

    @Test
    void otherCommandsTakeTheModel() {
        Path converted = folder.resolve("courier.bvec");
        assertThat(Run.of("convert {} {} --const N=2", COURIER, converted).status())
                .isZero();
        assertThat(Run.of("solve {} --total --until delivered --minimize --json", converted)
                        .number("value"))
                .isCloseTo(QUICKEST, within(1e-9));
        assertThat(Run.of("solve {} --start place=1,flat=true --plot {}" + FLAGS, COURIER, folder.resolve("plot.png"))
                        .number("value"))
                .isCloseTo(7, within(1e-9));
        assertThat(Run.of("learn {} --const N=2 --agent ucbvi --horizon 4 --episodes 5", COURIER)
                        .status())
                .isZero();
        assertThat(Run.of("info {} --const N=2 --json", COURIER).number("states"))
                .isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--partitions 2", "--checkpoint-every 5", "--plot-over place", "--horizon 3", "--rewards steps"})
    void aPropertyRefusesAnOptionThatItDoesNotTake(String option) {
        Run run = Run.of("solve {} --const N=2 --property Pmax=?[F(flat)] " + option, COURIER);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(option.split(" ", 2)[0] + " does not work with a property");
    }

    @Test
    void onlyOnePropertyIsExplained() {
        String words = "solve {} --const N=2,deadline=4 --properties {} --explain";
        assertThat(Run.of(words + " --property quickest", COURIER, PROPERTIES).out())
                .contains("each about one transition read");
        Run all = Run.of(words, COURIER, PROPERTIES);
        assertThat(all.status()).isEqualTo(2);
        assertThat(all.err()).contains("--explain needs one --property");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        solve {} --const N=2 --property Pmax=?[F(flat)] --minimize  # states the whole question
        solve {} --const N=2 --property Pmax=?[G(flat)] --out a.csv # --out needs one
        solve {} --const N=2 --property Pmax=?[G(flat)] --explain   # --explain needs one
        solve {} --const N --average                               # NAME=VALUE
        solve {} --const N=2 --property quickest                   # no property 'quickest'
        solve forest --const N=2 --average                         # PRISM language
        solve forest --property P=?[F(x)]                          # PRISM language
        """)
    void aMisfitIsRefused(String words, String message) {
        Run run = Run.of(words, COURIER);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}
