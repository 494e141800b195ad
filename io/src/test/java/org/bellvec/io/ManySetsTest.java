package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bellvec.model.Model;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A set for each state. As bits they would take an eighth of a byte for each state and set. */
class ManySetsTest {
    private static final int STATES = 10_000;

    @TempDir
    Path folder;

    private static String each(IntFunction<String> text) {
        return IntStream.range(0, STATES).mapToObj(text).collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.bvec", "m.drn", "m.npz"})
    void filesGrowWithTheMembers(String name) throws IOException {
        Files.writeString(
                folder.resolve("m.lab"), each(i -> i + "=\"s" + i + "\" ") + "\n" + each(i -> i + ": " + i + "\n"));
        Model model = ModelFiles.read(
                Files.writeString(folder.resolve("m.tra"), STATES + " " + STATES + "\n" + each(i -> i + " 0 1\n")));
        Path file = folder.resolve(name);
        ModelFiles.write(file, model);
        assertThat(Files.size(file)).isLessThan(100L * STATES);
        Model back = ModelFiles.read(file);
        for (int state = 0; state < STATES; state++) {
            assertThat(back.stateSets().members("s" + state).toArray()).containsExactly(state);
        }
    }
}
