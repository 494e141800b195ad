package org.bellvec.linear.regression;

import java.util.random.RandomGenerator;

/** Σ as its inverse and its factor, which give exact bonuses, at O(d²) an update. */
public record DenseCovariance(Gram gram) implements Covariance {
    @Override
    public void add(FeatureVector x) {
        gram.add(x.dense(gram.dimension));
    }

    @Override
    public double leverage(FeatureVector x) {
        return gram.squaredBonus(x);
    }

    @Override
    public void solve(double[] b, double[] out) {
        gram.solve(b, out);
    }

    @Override
    public double[] draw(RandomGenerator random) {
        return gram.cholesky.draw(random).clone();
    }
}
