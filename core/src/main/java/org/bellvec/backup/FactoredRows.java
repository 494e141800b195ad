package org.bellvec.backup;

/** A model whose rows are far cheaper to average over together than to visit one by one. */
public interface FactoredRows {
    /** (P·values)(s,a). Thread-safe. */
    @FunctionalInterface
    interface Expectations {
        double of(int state, int action);
    }

    Expectations expectations(int step, double[] values);
}
