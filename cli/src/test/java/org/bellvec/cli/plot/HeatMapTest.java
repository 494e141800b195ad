package org.bellvec.cli.plot;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.util.List;
import org.bellvec.cli.plot.StateSlice.Axis;
import org.bellvec.model.Labels;
import org.junit.jupiter.api.Test;

class HeatMapTest {
    private static final int WHITE = 0xffffffff;
    private static final int LOWEST = 0xff440154;
    private static final int HIGHEST = 0xfffde725;

    private static List<String> labels(double low, double high, boolean whole) {
        return Tick.round(low, high, whole).stream().map(Tick::label).toList();
    }

    @Test
    void ticksAreRoundAndKeepTheDigitsThatDiffer() {
        assertThat(labels(-57.75, -42.81, false)).containsExactly("-56", "-54", "-52", "-50", "-48", "-46", "-44");
        assertThat(labels(-0.5, 2.5, true)).containsExactly("0", "1", "2");
        assertThat(labels(1000.00001, 1000.00022, false))
                .containsExactly("1000.00005", "1000.0001", "1000.00015", "1000.0002");
        assertThat(labels(22.000000963, 22.000000963, false)).containsExactly("22");
    }

    @Test
    void anUnevenGridIsDrawnToScaleAndMissingCellsStayBlank() {
        assertThat(PlotFont.isAvailable()).isTrue();
        Axis across = new Axis("x", Labels.ofNumbers(0, 1, 2, 100), 1);
        Axis up = new Axis("y", Labels.of(List.of("working", "ended")), 4);
        HeatMap map = new HeatMap(across, up, (column, row) -> row == 1 ? Double.NaN : column == 3 ? 7 : 5);
        for (BufferedImage image : List.of(map.ofNumbers("value"), map.ofLevels("action", Double::toString))) {
            // The last point's cell starts a third of the way along.
            assertThat(image.getRGB(Plot.WIDTH / 4, 3 * Plot.HEIGHT / 4)).isEqualTo(LOWEST);
            assertThat(image.getRGB(Plot.WIDTH / 2, 3 * Plot.HEIGHT / 4)).isEqualTo(HIGHEST);
            assertThat(image.getRGB(Plot.WIDTH / 2, Plot.HEIGHT / 4)).isEqualTo(WHITE);
        }
    }
}
