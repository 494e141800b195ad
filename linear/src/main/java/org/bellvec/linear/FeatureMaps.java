package org.bellvec.linear;

import java.util.List;
import org.bellvec.common.Parameters;
import org.bellvec.linear.features.Box;
import org.bellvec.linear.features.FourierBasis;
import org.bellvec.linear.features.RadialBasis;
import org.bellvec.linear.features.RandomFourierFeatures;
import org.bellvec.linear.features.TileCoding;

/**
 * Feature maps for points of k coordinates, in the box from {@code lowest} to {@code highest}. A point outside it has the
 * features of the nearest one inside. The maps are immutable.
 */
public final class FeatureMaps {
    /** The default grids are the finest with at most this many points. */
    private static final int USUAL_SIZE = 256;

    private FeatureMaps() {}

    /** Tile coding: shifted grids whose cells are 1/{@code tiles} of the box wide. It is sparse, with one entry for each grid. */
    public static FeatureMap<double[]> tiles(double[] lowest, double[] highest, int tilings, int tiles) {
        return new TileCoding(new Box(lowest, highest), tilings, tiles);
    }

    /** The Fourier basis: (order + 1)ᵏ cosines, each divided by its frequency. */
    public static FeatureMap<double[]> fourier(double[] lowest, double[] highest, int order) {
        return new FourierBasis(new Box(lowest, highest), order);
    }

    /** A grid of centersᵏ Gaussian bumps that sum to 1. Their standard deviation is {@code width} times the grid's spacing. */
    public static FeatureMap<double[]> radial(double[] lowest, double[] highest, int centers, double width) {
        return new RadialBasis(new Box(lowest, highest), centers, width);
    }

    /** Random features of a Gaussian kernel whose standard deviation is {@code width} times the box's. They suit a large k. */
    public static FeatureMap<double[]> randomFourier(
            double[] lowest, double[] highest, int count, double width, long seed) {
        return new RandomFourierFeatures(new Box(lowest, highest), count, width, seed);
    }

    /**
     * The map of a description: {@code tiles:tilings,tiles}, {@code fourier:order}, {@code radial:centers,width} or
     * {@code random-fourier:count,width,seed}. Every key has a default.
     */
    public static FeatureMap<double[]> create(String description, double[] lowest, double[] highest) {
        Parameters keys = Parameters.parse(description);
        int along = (int) Math.clamp(StrictMath.pow(USUAL_SIZE + 0.5, 1.0 / lowest.length), 2, 16);
        return switch (keys.name()) {
            case "tiles" -> {
                keys.requireKeysAmong(List.of("tilings", "tiles"));
                yield tiles(lowest, highest, keys.count("tilings", 8), keys.count("tiles", Math.min(7, along)));
            }
            case "fourier" -> {
                keys.requireKeysAmong(List.of("order"));
                yield fourier(lowest, highest, keys.count("order", along - 1));
            }
            case "radial" -> {
                keys.requireKeysAmong(List.of("centers", "width"));
                yield radial(lowest, highest, keys.count("centers", along), keys.number("width", 0.7));
            }
            case "random-fourier" -> {
                keys.requireKeysAmong(List.of("count", "width", "seed"));
                yield randomFourier(
                        lowest,
                        highest,
                        keys.count("count", USUAL_SIZE),
                        keys.number("width", 1.0 / along),
                        keys.seed());
            }
            default ->
                throw new IllegalArgumentException("There is no feature map '" + keys.name()
                        + "'. There are: tiles, fourier, radial, random-fourier");
        };
    }
}
