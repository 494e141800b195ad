package org.bellvec.model;

import org.bellvec.runtime.Require;

/** The interval that a world's rewards lie in, or their means if they carry unbounded noise. Immutable. */
public final class RewardRange {
    private final double lowest;
    private final double highest;
    private final double sigma;

    private RewardRange(double lowest, double highest, double sigma) {
        this.lowest = lowest;
        this.highest = highest;
        this.sigma = sigma;
    }

    /** Rewards from {@code lowest} to {@code highest}, both included. */
    public static RewardRange of(double lowest, double highest) {
        if (!(lowest <= highest && Double.isFinite(highest - lowest))) {
            throw new IllegalArgumentException(
                    "A reward range must be finite and in order, not from " + lowest + " to " + highest);
        }
        return new RewardRange(lowest, highest, 0);
    }

    /** Rewards in this range plus σ-sub-Gaussian noise of mean 0, so that any finite one can occur. */
    public RewardRange withNoise(double sigma) {
        return new RewardRange(lowest, highest, Require.nonNegative("noise's sigma", sigma));
    }

    /** The lower end. */
    public double lowest() {
        return lowest;
    }

    /** The upper end. */
    public double highest() {
        return highest;
    }

    /** See {@link #withNoise}; 0 if the rewards are bounded. */
    public double sigma() {
        return sigma;
    }

    /** Whether the reward can occur. */
    public boolean admits(double reward) {
        return sigma > 0 ? Double.isFinite(reward) : reward >= lowest && reward <= highest;
    }

    @Override
    public String toString() {
        return "[" + lowest + ", " + highest + "]" + (sigma > 0 ? " plus noise of sigma " + sigma : "");
    }
}
