package org.bellvec.bench;

import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The time that a solver took, and how far its values were from the reference. */
record Timing(String method, double seconds, double error) {
    private static final double WARM_UP_SECONDS = 3;
    private static final int TIMED_RUNS = 3;

    /** The best of a few runs, after enough others for the compiler to finish. The peers are timed the same way. */
    static double bestSeconds(Runnable work) {
        for (double spent = 0; spent < WARM_UP_SECONDS; ) {
            spent += seconds(work);
        }
        return DoubleStream.generate(() -> seconds(work))
                .limit(TIMED_RUNS)
                .min()
                .orElseThrow();
    }

    static double seconds(Runnable work) {
        long started = System.nanoTime();
        work.run();
        return (double) (System.nanoTime() - started) / 1e9;
    }

    static double distance(double[] values, double[] reference) {
        return IntStream.range(0, reference.length)
                .mapToDouble(state -> Math.abs(values[state] - reference[state]))
                .max()
                .orElseThrow();
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be this module's only use of its library.
    static void printRow(String format, Object... cells) {
        System.out.println(String.format(Locale.ROOT, format, cells));
    }
}
