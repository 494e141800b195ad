package org.bellvec.learning;

import org.bellvec.runtime.Require;

/** The step size αₜ of Q-learning in round t, counted from 1. It must be above 0 and at most 1. */
@FunctionalInterface
public interface LearningRate {
    /** The rate in this round. */
    double at(long round);

    /** 1/t, which weighs all targets equally, and so forgets the poor early ones slowly. */
    static LearningRate harmonic() {
        return round -> 1 / (double) round;
    }

    /** (H + 1)/(H + t), which favours later targets. A discounted criterion takes H = 1/(1 − γ). */
    static LearningRate rescaled(double horizon) {
        Require.nonNegative("rate's horizon", horizon);
        return round -> (horizon + 1) / (horizon + (double) round);
    }

    /** t^(−ω). It converges for ω above ½ and up to 1. */
    static LearningRate polynomial(double omega) {
        Require.share("rate's exponent", omega);
        return round -> StrictMath.pow((double) round, -omega);
    }

    /** The same in every round. It never converges where transitions are random. */
    static LearningRate constant(double alpha) {
        Require.share("learning rate", Require.positive("learning rate", alpha));
        return _ -> alpha;
    }
}
