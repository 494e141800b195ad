package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BvecTest {
    private static final Criterion THREE_STEPS = Criterion.finiteHorizon(3).minimized();

    @TempDir
    Path folder;

    private Path written(Model model) throws IOException {
        Path file = folder.resolve("model.bvec");
        assertThat(ModelFiles.write(file, model)).isEmpty();
        return file;
    }

    /** All that a model shows. */
    private static List<Object> contents(Model model) {
        List<Object> all = new ArrayList<>(List.of(
                model.steps(),
                model.holdsCosts(),
                model.start().isSpecified(),
                model.summary().transitions(),
                model.stateLabels().indexOf("2"),
                model.actionLabels().indexOf("1")));
        IntStream.range(0, model.start().size())
                .forEach(i -> all.addAll(
                        List.of(model.start().stateAt(i), model.start().probabilityAt(i))));
        model.stateSets()
                .names()
                .forEach(name -> all.addAll(List.of(name, model.stateSets().get(name))));
        for (int step = 0; step < model.steps().orElse(1); step++) {
            for (int state = 0; state < model.states(); state++) {
                all.add(model.stateLabels().name(state));
                for (int index = 0; index < model.actionCount(step, state); index++) {
                    int action = model.action(step, state, index);
                    all.add(model.actionLabels().name(action));
                    model.forEachTransition(
                            step,
                            state,
                            action,
                            (next, probability, reward, done) -> all.add(List.of(next, probability, reward, done)));
                }
            }
        }
        return all;
    }

    private static void assertSame(Model mapped, Model original) {
        assertThat(contents(mapped)).isEqualTo(contents(original));
        assertThat(Planner.solve(mapped, THREE_STEPS).values())
                .isEqualTo(Planner.solve(original, THREE_STEPS).values());
    }

    @Test
    @Tag("kernels")
    void storedFilesOfVersionOneOpenWhole() throws IOException {
        assertSame(ModelFiles.read(Path.of("src/test/resources/by-step-v1.bvec")), BvecSamples.byStep());
        Model shared = ModelFiles.read(Path.of("src/test/resources/shared-rows-v1.bvec"));
        assertSame(shared, BvecSamples.sharedRows());
        // By hand: V(1) = 2 + (V(0) + V(1))/4, and V(0) = V(1) − 1.
        assertThat(Planner.solve(shared, Criterion.discounted(0.5)).values())
                .containsExactly(new double[] {2.5, 3.5, 0}, within(1e-6));
    }

    @Test
    void everyPartOfAModelComesBack() throws IOException {
        for (Model model : List.of(
                BvecSamples.byStep(),
                BvecSamples.sharedRows(),
                Catalog.create("inventory:states=1100,orders=3,demands=4"))) {
            try (Model mapped = ModelFiles.read(written(model))) {
                assertSame(mapped, model);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"grid:size=50", "garnet:states=3000,actions=3,branching=5", "dense:states=120,actions=4"})
    void streamingGivesTheSameBytesAndAnswersAsPacking(String name) throws IOException {
        byte[] packed = Files.readAllBytes(written(Catalog.create(name)));
        Path streamed = written(Catalog.create(name, ModelOptions.defaults().withMatrixFree(true)));
        assertThat(streamed).hasBinaryContent(packed);
        Criterion criterion = Criterion.discounted(0.95);
        assertThat(Planner.solve(ModelFiles.read(streamed), criterion).values())
                .isEqualTo(Planner.solve(Catalog.create(name), criterion).values());
    }

    @Test
    void narrowSuccessorsTakeLessMemoryAndGiveTheSameFileAndAnswers() throws IOException {
        String name = "garnet:states=4200000,actions=1,branching=2";
        Criterion criterion = Criterion.discounted(0.1);
        Path streamed = Files.move(
                written(Catalog.create(name, ModelOptions.defaults().withMatrixFree(true))),
                folder.resolve("streamed.bvec"));
        try (Model narrow = Catalog.create(name);
                Model wide = ModelFiles.read(streamed)) {
            assertThat(narrow.summary().bytes()).isLessThan(wide.summary().bytes() - 3_000_000);
            assertThat(Files.mismatch(written(narrow), streamed)).isEqualTo(-1);
            assertThat(Planner.solve(narrow, criterion).values())
                    .isEqualTo(Planner.solve(wide, criterion).values());
        }
    }

    @Test
    void aChangeToAnyByteIsRefusedOrIsInTheHeadersPadding() throws IOException {
        Model model = BvecSamples.sharedRows();
        Path file = written(model);
        byte[] bytes = Files.readAllBytes(file);
        for (int at = 0; at < bytes.length; at++) {
            byte[] changed = bytes.clone();
            changed[at] ^= (byte) (1 << at % 8);
            Files.write(file, changed);
            try (Model mapped = ModelFiles.read(file)) {
                Planner.solve(mapped, THREE_STEPS);
                assertThat(at).isBetween(12, 63);
            } catch (InvalidFileException | UncheckedIOException e) {
                assertThat(e.getMessage()).containsAnyOf("damaged", "newer");
            }
        }
    }

    @Test
    void aFileCutAnywhereIsRefusedOnOpening() throws IOException {
        Path file = written(BvecSamples.sharedRows());
        byte[] bytes = Files.readAllBytes(file);
        for (int length = 0; length < bytes.length; length++) {
            Files.write(file, Arrays.copyOf(bytes, length));
            assertThatThrownBy(() -> ModelFiles.read(file))
                    .hasMessageContaining(length < 12 ? "not a .bvec" : "cut short");
        }
    }

    @Test
    void aBlockIsCheckedOnFirstUseOrOnRequest() throws IOException {
        Path file = written(Catalog.create("forest:states=3000"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[70]++;
        Files.write(file, bytes);
        Model mapped = ModelFiles.read(file);
        assertThat(mapped.reward(0, 2999, 0)).isEqualTo(4);
        assertThatThrownBy(() -> mapped.reward(0, 0, 0)).hasMessageContaining("the block at byte 64 is damaged");
        assertThatThrownBy(() -> ModelFiles.write(folder.resolve("copy.bvec"), mapped))
                .isInstanceOf(InvalidFileException.class);
        assertThat(folder.toFile().list()).containsExactly("model.bvec");
        assertThatThrownBy(() -> ModelFiles.read(
                        file, ModelOptions.defaults(), FileOptions.defaults().withFullCheck(true)))
                .isInstanceOf(InvalidFileException.class);
        mapped.close();
        assertThatThrownBy(() -> mapped.reward(0, 2999, 0)).hasMessage("The model is closed");
    }

    @Test
    void aNewerFormatIsNamed() throws IOException {
        Path file = written(BvecSamples.sharedRows());
        byte[] bytes = Files.readAllBytes(file);
        bytes[8] = 4;
        Files.write(file, bytes);
        assertThatThrownBy(() -> ModelFiles.read(file)).hasMessageContaining("format 4, which needs a newer bellvec");
    }

    /** Moves all but the header past a hole that takes no disk, following the manual's description of the format. */
    @Test
    void blocksPastFourGigabytesAreFound() throws IOException {
        long hole = 5L << 30;
        Model model = Catalog.create("garnet:states=2500,actions=2,branching=3");
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(written(model))).order(ByteOrder.LITTLE_ENDIAN);
        int trailer = bytes.capacity() - 20;
        int directory = (int) bytes.getLong(trailer);
        for (int block = 0; block < bytes.getInt(directory); block++) {
            int entry = directory + 4 + 60 * block;
            bytes.putLong(entry, bytes.getLong(entry) + hole);
        }
        bytes.putLong(trailer, directory + hole);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.array(), directory, trailer + 8 - directory);
        bytes.putInt(trailer + 8, (int) checksum.getValue());
        Path file = folder.resolve("sparse.bvec");
        try (FileChannel out = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE, StandardOpenOption.SPARSE)) {
            out.write(bytes.slice(0, 64), 0);
            out.write(bytes.position(64), 64 + hole);
        }
        try (Model mapped = ModelFiles.read(file)) {
            assertSame(mapped, model);
        }
    }
}
