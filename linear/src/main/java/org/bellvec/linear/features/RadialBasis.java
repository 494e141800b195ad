package org.bellvec.linear.features;

import org.bellvec.linear.FeatureMap;
import org.bellvec.runtime.Require;

/** Gaussian bumps on a grid, divided by their sum so that they can express a constant. */
public final class RadialBasis implements FeatureMap<double[]> {
    private final Box box;
    private final int centers;
    private final double width;
    private final int dimension;

    public RadialBasis(Box box, int centers, double width) {
        this.box = box;
        this.centers = (int) Require.count("number of centers", centers);
        this.width = Require.positive("width", width);
        dimension = box.gridPoints(1, centers);
    }

    @Override
    public int dimension() {
        return dimension;
    }

    /** A bump is a product of one factor for each coordinate. */
    @Override
    public void write(double[] state, int[] indices, double[] values) {
        values[0] = 1;
        int known = 1;
        double[] bumps = new double[centers];
        for (double x : box.unit(state)) {
            double place = x * (centers - 1);
            double nearest = place - Math.rint(place);
            double sum = 0;
            for (int c = 0; c < centers; c++) {
                // Relative to the nearest bump, or narrow ones would all be 0.
                bumps[c] = StrictMath.exp((nearest * nearest - (place - c) * (place - c)) / width / width / 2);
                sum += bumps[c];
            }
            for (int c = centers - 1; c >= 0; c--) {
                double share = bumps[c] / sum;
                for (int i = 0; i < known; i++) {
                    values[c * known + i] = values[i] * share;
                }
            }
            known *= centers;
        }
    }
}
