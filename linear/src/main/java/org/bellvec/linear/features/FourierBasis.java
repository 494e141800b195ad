package org.bellvec.linear.features;

import org.bellvec.linear.FeatureMap;
import org.bellvec.runtime.Require;

/**
 * cos(π c·x) for every c in {0..order}ᵏ (Konidaris, Osentoski and Thomas, 2011). Each is divided by ‖c‖, so that a ridge penalty
 * prefers smooth functions.
 */
public final class FourierBasis implements FeatureMap<double[]> {
    private final Box box;
    private final int order;
    private final double[] scales;

    public FourierBasis(Box box, int order) {
        this.box = box;
        this.order = (int) Require.count("order", order);
        scales = new double[box.gridPoints(1, order + 1.0)];
        double total = 0;
        for (int index = 0; index < scales.length; index++) {
            double squaredLength = 0;
            for (int rest = index; rest > 0; rest /= order + 1) {
                double frequency = rest % (order + 1);
                squaredLength += frequency * frequency;
            }
            scales[index] = 1 / Math.max(1, squaredLength);
            total += scales[index];
        }
        for (int index = 0; index < scales.length; index++) {
            scales[index] = Math.sqrt(scales[index] / total);
        }
    }

    @Override
    public int dimension() {
        return scales.length;
    }

    /** By the addition of angles, so that only one sine and cosine are taken for each coordinate. */
    @Override
    public void write(double[] state, int[] indices, double[] values) {
        double[] sines = new double[scales.length];
        values[0] = 1;
        int known = 1;
        for (double x : box.unit(state)) {
            double cos = StrictMath.cos(Math.PI * x);
            double sin = StrictMath.sin(Math.PI * x);
            for (int i = 0; i < known * order; i++) {
                values[known + i] = values[i] * cos - sines[i] * sin;
                sines[known + i] = sines[i] * cos + values[i] * sin;
            }
            known *= order + 1;
        }
        for (int i = 0; i < scales.length; i++) {
            values[i] *= scales[i];
        }
    }
}
