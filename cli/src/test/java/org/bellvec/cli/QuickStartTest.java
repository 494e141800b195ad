package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import org.bellvec.cli.plan.PlainSolve;
import org.bellvec.cli.report.Decimals;
import org.bellvec.cli.report.Words;
import org.bellvec.cli.startup.Rehearsal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cuts of a small run give what the libraries that they avoid would give. */
class QuickStartTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "solve forest:states=5 --discount 0.9",
                "solve --json --discount=0.5 --minimize forest:states=5 --start 2 --threads 1",
                "solve riverswim --horizon 4 --discount 1 --tolerance 1e-3",
                "solve grid:size=3 --total --until 4",
                "solve grid:size=3 --reach 7,8 --horizon 3",
                "solve riverswim --average",
                "solve riverswim --discount 2",
                "solve missing.csv --discount 0.9"
            })
    void aPlainSolveAnswersAsPicocliDoes(String command) {
        String[] args = command.split(" ", -1);
        assertThat(PlainSolve.parse(args)).isPresent();
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = RootCommand.execute(new PrintWriter(out), new PrintWriter(err), new Exchange(null), args);

        Run plain = Run.of(command);

        assertThat(plain.status()).isEqualTo(status);
        assertThat(plain.err()).isEqualTo(err.toString());
        assertThat(untimed(plain.out())).isEqualTo(untimed(out.toString()));
    }

    private static String untimed(String report) {
        return report.replaceAll("(Time|\"loadSeconds\").*", "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "info riverswim",
                "solve",
                "solve --discount 0.9",
                "solve a b --discount 0.9",
                "solve a --discount",
                "solve a --discount high",
                "solve a --discount --json",
                "solve a --discount 0.9 --discount 0.8",
                "solve a --horizon 1.5",
                "solve a --total --json=false",
                "solve a --total --help",
                "solve --total -- a",
                "solve a --total --master local"
            })
    void anythingElseIsLeftToPicocli(String command) {
        assertThat(PlainSolve.parse(command.split(" ", -1))).isEmpty();
    }

    @Test
    void numbersAreRoundedAsBigDecimalRoundsThem() {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            // Short decimals hit ties and carries, and raw bits every exponent.
            double value = i % 2 == 0
                    ? Double.parseDouble(random.nextInt(-10_000, 10_000) + "e" + random.nextInt(-12, 16))
                    : Double.longBitsToDouble(random.nextLong(0x7ffL << 52));
            int digits = random.nextInt(1, i % 4 == 0 ? 4 : 18);
            boolean up = random.nextBoolean();
            BigDecimal expected = BigDecimal.valueOf(value)
                    .round(new MathContext(digits, up ? RoundingMode.UP : RoundingMode.HALF_EVEN));

            assertThat(new BigDecimal(Decimals.rounded(value, digits, up))).isEqualByComparingTo(expected);
        }
    }

    @Test
    void numbersAreSpeltPlainly() {
        assertThat(Words.bound(3.42e-8)).isEqualTo("3.5e-8");
        assertThat(Words.bound(9.99e-5)).isEqualTo("1e-4");
        assertThat(Words.value(-0.00025)).isEqualTo("-0.00025");
        assertThat(Words.value(1200)).isEqualTo("1200");
        assertThat(Words.value(2.5e15)).isEqualTo("2.5e15");
        assertThat(Words.value(-0.0)).isEqualTo("0");
        assertThat(Words.seconds(12.0049)).isEqualTo("12.005 s");
        for (long count : new long[] {0, 999, 1000, -100, -123_456, Long.MAX_VALUE}) {
            assertThat(Words.count(count, "state")).isEqualTo(String.format(Locale.ROOT, "%,d states", count));
        }
    }

    @Test
    void everyCommandOfTheRehearsalSucceeds() throws IOException {
        assertThat(Rehearsal.run(folder)).isEmpty();
    }
}
