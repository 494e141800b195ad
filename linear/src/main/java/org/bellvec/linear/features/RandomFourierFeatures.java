package org.bellvec.linear.features;

import org.bellvec.linear.FeatureMap;
import org.bellvec.linear.regression.Gram;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.RandomStream;
import org.bellvec.runtime.Require;
import org.bellvec.runtime.Ziggurat;

/** Cosines of random frequency and phase, whose inner product tends to a Gaussian kernel (Rahimi and Recht, 2007). */
public final class RandomFourierFeatures implements FeatureMap<double[]> {
    private final Box box;
    private final double[][] frequencies;
    private final double[] phases;

    public RandomFourierFeatures(Box box, int count, double width, long seed) {
        this.box = box;
        Require.count("number of features", count);
        Require.positive("width", width);
        Memory.requireHeap("A map of " + count + " features", 8.0 * count * (box.coordinates() + 4));
        frequencies = new double[count][box.coordinates()];
        phases = new double[count];
        RandomStream random = new RandomStream(seed, "random-fourier", 0);
        for (int k = 0; k < count; k++) {
            for (int i = 0; i < box.coordinates(); i++) {
                frequencies[k][i] = Ziggurat.gaussian(random) / width;
            }
            phases[k] = 2 * Math.PI * random.nextDouble();
        }
    }

    @Override
    public int dimension() {
        return phases.length;
    }

    @Override
    public void write(double[] state, int[] indices, double[] values) {
        double[] unit = box.unit(state);
        double scale = Math.sqrt(2.0 / phases.length);
        for (int k = 0; k < phases.length; k++) {
            values[k] = scale * StrictMath.cos(Gram.dot(frequencies[k], unit, unit.length) + phases[k]);
        }
    }
}
