package org.bellvec.linear.features;

import java.util.Arrays;
import org.bellvec.linear.FeatureMap;
import org.bellvec.runtime.Require;

/** Shifted grids, with a feature for each cell. The shifts are odd multiples, which avoids streaks along the diagonal. See Albus (1975). */
public final class TileCoding implements FeatureMap<double[]> {
    private final Box box;
    private final int tilings;
    private final int tiles;
    private final int dimension;

    public TileCoding(Box box, int tilings, int tiles) {
        this.box = box;
        this.tilings = (int) Require.count("number of tilings", tilings);
        this.tiles = (int) Require.count("number of tiles", tiles);
        dimension = box.gridPoints(tilings, tiles + 1.0);
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public int nonZeros() {
        return tilings;
    }

    @Override
    public void write(double[] state, int[] indices, double[] values) {
        double[] unit = box.unit(state);
        for (int tiling = 0; tiling < tilings; tiling++) {
            int index = tiling;
            for (int i = 0; i < unit.length; i++) {
                double shift = (double) (tiling * (2L * i + 1) % tilings) / tilings;
                index = index * (tiles + 1) + (int) (unit[i] * tiles + shift);
            }
            indices[tiling] = index;
        }
        Arrays.fill(values, 0, tilings, 1 / Math.sqrt(tilings));
    }
}
