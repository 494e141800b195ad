package org.bellvec.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PolicyFormatTest {
    private static final Path FIRST = Path.of("src/test/resources/tank-v1.policy");

    @TempDir
    Path folder;

    private Path file(byte[] bytes) throws IOException {
        return Files.write(folder.resolve("test.policy"), bytes);
    }

    @Test
    void versionOneStillOpens() throws IOException {
        StandalonePolicy policy = StandalonePolicy.read(FIRST);
        assertThat(policy.steps()).hasValue(2);
        assertThat(policy.criterion()).contains("2");
        assertThat(policy.state(new double[] {0.5, 1})).isEqualTo(StandalonePolicy.NO_STATE);
        assertThat(policy.stateLabels().describe(4)).isEqualTo("(level=4, mode=été)");
        assertThat(policy.actionLabels().describe(2)).isEqualTo("(flow=-0.25, valve=open, crew=0)");
        assertThat(policy.possibleActions(0, 0)).containsExactly(0, 3);
        assertThat(policy.probability(0, 0, 3)).isEqualTo(0.75);
        assertThat(policy.possibleActions(1, 3)).containsExactly(1);
        assertThat(policy.possibleActions(1, 4)).isEmpty();
        assertThat(StateFiles.readValues(FIRST, PolicySamples.tank())).containsExactly(3.25, 2, 3, 4, 0);
    }

    @Test
    void theWriterKeepsToVersionOne() throws IOException {
        Path file = folder.resolve("new.policy");
        PolicySamples.random().write(file);
        int criterion = StandalonePolicy.read(file).criterion().length();
        byte[] content = content(file);
        assertThat(content(FIRST)).endsWith(Arrays.copyOfRange(content, 4 + criterion, content.length));
    }

    @Test
    void manyActionsTakeMoreBytes() throws IOException {
        int size = 70_000;
        ModelBuilder builder = ModelBuilder.of(size, size);
        IntStream.range(0, size).forEach(state -> builder.transition(state, size - 1 - state, 0, 1, 0));
        Model model = builder.build();
        Path file = folder.resolve("wide.policy");
        StandalonePolicy.of(model, (_, state) -> size - 1 - state).write(file);
        Policy read = PolicyFiles.read(file, model);
        assertThat(IntStream.range(0, size).filter(state -> read.action(5, state) != size - 1 - state))
                .isEmpty();
        assertThat(StandalonePolicy.read(file).actionName(69_999, 0)).isEqualTo("69999");
        assertThatThrownBy(() -> StateFiles.readValues(file, model)).hasMessageContaining("without values");
    }

    @Test
    void everyCutAndEveryChangedByteIsFound() throws IOException {
        byte[] whole = Files.readAllBytes(FIRST);
        Model model = PolicySamples.tank();
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= 16;
            for (byte[] bytes : new byte[][] {changed, Arrays.copyOf(whole, at)}) {
                Path file = file(bytes);
                assertThatThrownBy(() -> PolicyFiles.read(file, model))
                        .isInstanceOf(InvalidFileException.class)
                        .hasMessageMatching(".*(damaged|format .*, which needs a newer bellvec).*");
            }
        }
        whole[8] = 2;
        assertThatThrownBy(() -> StandalonePolicy.read(file(whole))).hasMessageContaining("format 2");
    }

    /** The checksum is right, so only the reader's own checks stand between a claimed size and the heap. */
    @Test
    void wrongSizesAreRefusedOrHarmless() throws IOException {
        byte[] content = content(FIRST);
        int refused = 0;
        for (int at = 0; at + 4 <= content.length; at++) {
            for (int claim : new int[] {Integer.MAX_VALUE, 1 << 28, -1, 0, 7}) {
                byte[] changed = content.clone();
                ByteBuffer.wrap(changed).order(ByteOrder.LITTLE_ENDIAN).putInt(at, claim);
                try {
                    askEverything(StandalonePolicy.read(sealed(deflated(changed))));
                } catch (InvalidFileException e) {
                    assertThat(e).hasMessageContaining("damaged");
                    refused++;
                }
            }
        }
        assertThat(refused).isGreaterThan(2 * content.length);
        byte[] stream = deflated(content);
        assertThatThrownBy(() -> StandalonePolicy.read(sealed(Arrays.copyOf(stream, stream.length / 2))))
                .hasMessageContaining("cut short");
    }

    private static void askEverything(StandalonePolicy policy) {
        for (int step = 0; step < policy.steps().orElse(1); step++) {
            for (int state = 0; state < policy.stateLabels().size(); state++) {
                assertThat(policy.draw(step, state, new SplittableRandom(1)))
                        .isBetween(Policy.NO_ACTION, policy.actionLabels().size() - 1);
            }
        }
    }

    private static byte[] content(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        try (InflaterInputStream in = new InflaterInputStream(new ByteArrayInputStream(bytes, 12, bytes.length - 16))) {
            return in.readAllBytes();
        }
    }

    private static byte[] deflated(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private Path sealed(byte[] stream) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(stream.length + 16).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(Files.readAllBytes(FIRST), 0, 12).put(stream);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.array(), 0, bytes.position());
        return file(bytes.putInt((int) checksum.getValue()).array());
    }
}
