package org.bellvec.cli.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.bellvec.model.Labels;
import org.junit.jupiter.api.Test;

class CarriedValuesTest {
    private static List<Labels.Part> parts(Labels level, String... modes) {
        return List.of(new Labels.Part("level", level), new Labels.Part("mode", Labels.of(List.of(modes))));
    }

    @Test
    void partsAreMatchedByNameOrNearestNumberWhereSomeCombinationsAreLeftOut() {
        Labels old = Labels.ofParts(parts(Labels.ofNumbers(0, 10), "on", "off"), new int[] {0, 1, 2});
        Labels fresh = Labels.ofParts(parts(Labels.ofNumbers(-5, 4, 6), "off", "on"), new int[] {0, 2, 4, 5});
        assertThat(new CarriedValues(old, new double[] {1, 2, 3}).onto(fresh)).containsExactly(3, 3, 1, 2);
    }

    @Test
    void otherStatesGetNone() {
        CarriedValues carried = new CarriedValues(Labels.of(List.of("a", "b")), new double[] {1, 2});
        assertThat(carried.onto(Labels.of(List.of("new", "b", "a")))).containsExactly(2, 2, 1);
        assertThat(carried.onto(Labels.of(List.of("c")))).isNull();
        assertThat(carried.onto(Labels.ofParts(parts(Labels.numbered(2), "a")))).isNull();
    }
}
