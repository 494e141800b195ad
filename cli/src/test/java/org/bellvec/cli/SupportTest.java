package org.bellvec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.bellvec.planning.recipe.Support;
import org.junit.jupiter.api.Test;

class SupportTest {
    @Test
    void theManualShowsTheTable() throws IOException {
        List<List<Boolean>> shown = Files.readAllLines(Run.CHECKOUT.resolve("docs/criteria.md")).stream()
                .filter(line -> line.contains("| yes |"))
                .map(line -> Arrays.stream(line.split("\\|"))
                        .skip(2)
                        .map(cell -> cell.contains("yes"))
                        .toList())
                .toList();
        assertThat(shown)
                .isEqualTo(Arrays.stream(Support.values())
                        .map(feature -> Arrays.stream(Support.Trait.values())
                                .map(feature::allows)
                                .toList())
                        .toList());
    }
}
