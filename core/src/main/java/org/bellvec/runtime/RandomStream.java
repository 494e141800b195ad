package org.bellvec.runtime;

import java.util.random.RandomGenerator;

/**
 * The SplitMix64 sequence, started at a point that (seed, purpose, index) fix. Streams with different keys are
 * independent for all practical purposes, so work can be split or reordered without changing a draw. Not thread-safe.
 */
public final class RandomStream implements RandomGenerator {
    private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

    private long counter;

    public RandomStream(long seed, String purpose, long index) {
        counter = key(seed, purpose, index);
    }

    public static long key(long seed, String purpose, long index) {
        return mix(mix(mix(seed + GOLDEN_GAMMA) + purpose.hashCode() * GOLDEN_GAMMA) + index * GOLDEN_GAMMA);
    }

    /** The key of one of many streams below another key. */
    public static long key(long parent, long index) {
        return mix(parent + (index + 1) * GOLDEN_GAMMA);
    }

    /** Becomes the stream of the constructor, without allocating. */
    public void restart(long seed, String purpose, long index) {
        counter = key(seed, purpose, index);
    }

    /** Becomes the stream of {@link #key(long, long)}, without allocating. */
    public void restart(long parent, long index) {
        counter = key(parent, index);
    }

    @Override
    public long nextLong() {
        counter += GOLDEN_GAMMA;
        return mix(counter);
    }

    @Override
    public double nextDouble() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    /** One draw and no rejection; the bias is below 2⁻³³. */
    @Override
    public int nextInt(int bound) {
        return (int) Math.unsignedMultiplyHigh(nextLong(), bound);
    }

    private static long mix(long bits) {
        long z = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
