package org.bellvec.linear.regression;

import java.util.Arrays;
import org.bellvec.linear.FeatureMap;
import org.jspecify.annotations.Nullable;

/** A state's checked features. A dense vector has no indices. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record FeatureVector(int @Nullable [] indices, double[] values) {
    public static boolean isSparse(FeatureMap<?> map) {
        return map.nonZeros() < map.dimension();
    }

    public static <S> FeatureVector of(FeatureMap<S> map, S state) {
        int[] indices = new int[map.nonZeros()];
        double[] values = new double[indices.length];
        Arrays.fill(values, Double.NaN);
        map.write(state, indices, values);
        int fault = Gram.faultIn(values);
        if (fault >= 0) {
            throw new IllegalArgumentException("Entry " + fault + " of a state's features is " + values[fault]
                    + ". All " + values.length + " must be written, and be within 1e100");
        }
        if (!isSparse(map)) {
            return new FeatureVector(null, values);
        }
        for (int index : indices) {
            if (index < 0 || index >= map.dimension()) {
                throw new IllegalArgumentException(
                        "The index " + index + " is outside the " + map.dimension() + " features");
            }
        }
        return new FeatureVector(indices, values);
    }

    public double dot(double[] weights) {
        if (indices == null) {
            return Gram.dot(values, weights, values.length);
        }
        double sum = 0;
        for (int i = 0; i < indices.length; i++) {
            sum += values[i] * weights[indices[i]];
        }
        return sum;
    }

    public void addTo(double[] sum, double factor) {
        if (indices == null) {
            for (int i = 0; i < values.length; i++) {
                sum[i] += factor * values[i];
            }
        } else {
            for (int i = 0; i < indices.length; i++) {
                sum[indices[i]] += factor * values[i];
            }
        }
    }

    /** The caller must not change it. */
    public double[] dense(int dimension) {
        if (indices == null) {
            return values;
        }
        double[] dense = new double[dimension];
        addTo(dense, 1);
        return dense;
    }
}
