package org.bellvec.packed;

/** Receives the outcomes of one row. */
@FunctionalInterface
public interface OutcomeSink {
    void accept(int next, double probability, double reward, boolean done);
}
