package org.bellvec.linear.regression;

import java.util.random.RandomGenerator;

/** One action's Σ = λI + Σφφᵀ. Vectors that it writes to come from {@link Gram#newVector}. */
public interface Covariance {
    void add(FeatureVector x);

    /** How little the data say about x: φᵀΣ⁻¹φ, or an estimate of it. */
    double leverage(FeatureVector x);

    /** Writes Σ⁻¹b over a guess at it. */
    void solve(double[] b, double[] out);

    /** A draw from N(0, Σ⁻¹). */
    double[] draw(RandomGenerator random);
}
