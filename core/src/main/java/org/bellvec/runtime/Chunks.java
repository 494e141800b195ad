package org.bellvec.runtime;

/** Passes over vectors on a team. The chunks depend on the length alone, so a sum has the same bits on any threads. */
public final class Chunks {
    private static final int SIZE = 2048;

    private final Team team;
    private final int length;
    private final double[] results;

    /** Work on a range of indices. */
    @FunctionalInterface
    public interface Range {
        void run(int from, int to);
    }

    /** The same with a result. */
    @FunctionalInterface
    public interface Measure {
        double over(int from, int to);
    }

    public Chunks(Team team, int length) {
        this.team = team;
        this.length = length;
        results = new double[Math.ceilDiv(length, SIZE)];
    }

    public void each(Range work) {
        team.run(results.length, (chunk, _) -> work.run(chunk * SIZE, end(chunk)));
    }

    public double sum(Measure part) {
        double total = 0;
        for (double result : measure(part)) {
            total += result;
        }
        return total;
    }

    /** NaN if any part is. */
    public double max(Measure part) {
        double most = Double.NEGATIVE_INFINITY;
        for (double result : measure(part)) {
            most = Math.max(most, result);
        }
        return most;
    }

    private double[] measure(Measure part) {
        team.run(results.length, (chunk, _) -> results[chunk] = part.over(chunk * SIZE, end(chunk)));
        return results;
    }

    private int end(int chunk) {
        return (int) Math.min(length, (chunk + 1L) * SIZE);
    }
}
