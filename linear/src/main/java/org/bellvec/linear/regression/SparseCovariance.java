package org.bellvec.linear.regression;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bellvec.runtime.Ziggurat;

/**
 * Σ as the sparse vectors that it sums, solved by conjugate gradients. Time and memory follow the non-zeros, and only the
 * features that have occurred take part in the iteration. The leverage comes from Σ's diagonal alone.
 */
public final class SparseCovariance implements Covariance {
    private final int dimension;
    private final int nonZeros;
    private final double lambda;
    private final double tolerance;
    private final Int2IntOpenHashMap placeOf = new Int2IntOpenHashMap();
    private final IntArrayList occurred = new IntArrayList();
    private final DoubleArrayList diagonal = new DoubleArrayList();

    // The rows one after another, with places among the features that occurred.
    private final IntArrayList places = new IntArrayList();
    private final DoubleArrayList entries = new DoubleArrayList();

    /** A solve ends once the residual is the tolerance times that of its guess. */
    public SparseCovariance(int dimension, int nonZeros, double lambda, double tolerance) {
        this.dimension = dimension;
        this.nonZeros = nonZeros;
        this.lambda = lambda;
        this.tolerance = tolerance;
        placeOf.defaultReturnValue(-1);
    }

    @Override
    public void add(FeatureVector x) {
        int[] indices = requireNonNull(x.indices());
        for (int i = 0; i < nonZeros; i++) {
            if (placeOf.putIfAbsent(indices[i], occurred.size()) < 0) {
                occurred.add(indices[i]);
                diagonal.add(lambda);
            }
            int place = placeOf.get(indices[i]);
            double entry = x.values()[i];
            places.add(place);
            entries.add(entry);
            diagonal.elements()[place] += entry * entry;
        }
    }

    @Override
    public double leverage(FeatureVector x) {
        int[] indices = requireNonNull(x.indices());
        double sum = 0;
        for (int i = 0; i < nonZeros; i++) {
            int place = placeOf.get(indices[i]);
            sum += x.values()[i] * x.values()[i] / (place < 0 ? lambda : diagonal.getDouble(place));
        }
        return sum;
    }

    @Override
    public void solve(double[] b, double[] out) {
        int size = occurred.size();
        double[] x = new double[size];
        double[] residual = new double[size];
        Arrays.setAll(x, place -> out[occurred.getInt(place)]);
        multiply(x, residual);
        Arrays.setAll(residual, place -> b[occurred.getInt(place)] - residual[place]);
        conjugateGradients(x, residual);
        for (int k = 0; k < dimension; k++) {
            out[k] = b[k] / lambda;
        }
        for (int place = 0; place < size; place++) {
            out[occurred.getInt(place)] = x[place];
        }
    }

    /** Preconditioned by the diagonal. */
    private void conjugateGradients(double[] x, double[] residual) {
        double[] scales = diagonal.elements();
        double[] direction = new double[x.length];
        double[] image = new double[x.length];
        double goal = 0;
        double before = 1;
        for (int iteration = 0; iteration < 2 * x.length; iteration++) {
            double size = 0;
            for (int k = 0; k < x.length; k++) {
                size += residual[k] * residual[k] / scales[k];
            }
            goal = iteration == 0 ? Math.max(Double.MIN_NORMAL, tolerance * tolerance * size) : goal;
            if (size <= goal) {
                return;
            }
            for (int k = 0; k < x.length; k++) {
                direction[k] = residual[k] / scales[k] + size / before * direction[k];
            }
            multiply(direction, image);
            double step = size / Gram.dot(direction, image, x.length);
            for (int k = 0; k < x.length; k++) {
                x[k] += step * direction[k];
                residual[k] -= step * image[k];
            }
            before = size;
        }
    }

    private void multiply(double[] x, double[] out) {
        int[] at = places.elements();
        double[] values = entries.elements();
        for (int k = 0; k < x.length; k++) {
            out[k] = lambda * x[k];
        }
        for (int row = 0; row < places.size(); row += nonZeros) {
            double product = 0;
            for (int i = row; i < row + nonZeros; i++) {
                product += values[i] * x[at[i]];
            }
            for (int i = row; i < row + nonZeros; i++) {
                out[at[i]] += product * values[i];
            }
        }
    }

    /** Noise on the prior and on each target has the covariance Σ, which the solve turns into Σ⁻¹. */
    @Override
    public double[] draw(RandomGenerator random) {
        double[] noise = new double[dimension];
        Arrays.setAll(noise, _ -> Math.sqrt(lambda) * Ziggurat.gaussian(random));
        for (int row = 0; row < places.size(); row += nonZeros) {
            double onTarget = Ziggurat.gaussian(random);
            for (int i = row; i < row + nonZeros; i++) {
                noise[occurred.getInt(places.getInt(i))] += onTarget * entries.getDouble(i);
            }
        }
        double[] draw = Gram.newVector(dimension);
        solve(noise, draw);
        return draw;
    }
}
