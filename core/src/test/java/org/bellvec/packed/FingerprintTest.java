package org.bellvec.packed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.bellvec.backup.OperatorSource;
import org.bellvec.builder.MatrixFree;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.catalog.Catalog;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FingerprintTest {
    private static long fingerprint(Model model) {
        return model.unwrap(OperatorSource.class).orElseThrow().operator(0).fingerprint();
    }

    /** A matrix-free model hashes its rows as they are listed. */
    private static void requireSameFromBlocks(Model packed) {
        Model listed = MatrixFree.of(packed.states(), packed.actions(), (state, action, visitor) -> {
            if (IntStream.range(0, packed.actionCount(0, state))
                    .anyMatch(slot -> packed.action(0, state, slot) == action)) {
                packed.forEachTransition(0, state, action, visitor);
            }
        });
        assertThat(fingerprint(ModelBuilder.copyOf(listed, ModelOptions.defaults())))
                .isEqualTo(fingerprint(listed))
                .isNotZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "grid:size=30",
                "forest:states=1001",
                "dense:states=70,actions=3",
                "garnet:states=300,actions=3,branching=5",
                "garnet:states=300,actions=3,branching=40"
            })
    void blocksHashAsTheirRowsDid(String name) {
        requireSameFromBlocks(Catalog.create(name));
    }

    @Test
    void soDoIrregularOnes() {
        for (int seed = 0; seed < 40; seed++) {
            requireSameFromBlocks(Table.random(seed, 200, 6, 0).toModel());
        }
    }
}
