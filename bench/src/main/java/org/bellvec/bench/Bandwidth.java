package org.bellvec.bench;

import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.Sweeper;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;

/** How fast sweeps that do not fit in cache move their bytes, beside a plain read of memory and OpenBLAS. */
final class Bandwidth {
    private static final int THREADS = Runtime.getRuntime().availableProcessors();
    private static final int DENSE_STATES = 4096;
    private static final int DENSE_ACTIONS = 8;

    private Bandwidth() {}

    static void print(Peer python) throws IOException, InterruptedException {
        double denseBytes = (double) Double.BYTES * DENSE_STATES * DENSE_STATES * DENSE_ACTIONS;
        double blas = denseBytes
                / Double.parseDouble(python.ask("product", "" + DENSE_STATES * DENSE_ACTIONS, "" + DENSE_STATES)
                        .get(0));
        double streamed = streamingRate((long) denseBytes);
        double best = Math.max(streamed, blas);
        Timing.printRow("| All cores | GB/s | Share of the faster of the first two |%n|---|---|---|");
        printRate("Summing 1 GB of longs", streamed, best);
        printRate("OpenBLAS, the dense sweep's product", blas, best);
        try (Model dense = Catalog.create("dense:states=" + DENSE_STATES + ",actions=" + DENSE_ACTIONS)) {
            printRate(
                    "A full sweep of `dense:states=4096,actions=8`",
                    (double) dense.summary().bytes() / sweepSeconds(dense),
                    best);
        }
        try (Model grid = Catalog.create("grid:size=2048")) {
            double seconds = sweepSeconds(grid);
            double vectors = (2.0 * Double.BYTES + Integer.BYTES) * grid.states();
            printRate(
                    "A sweep of `grid:size=2048`, compressed",
                    ((double) grid.summary().bytes() + vectors) / seconds,
                    best);
            printRate(
                    "The same, counting the 12 bytes a transition of CSR",
                    (12.0 * (double) grid.summary().transitions() + vectors) / seconds,
                    best);
        }
    }

    private static void printRate(String what, double rate, double best) {
        Timing.printRow("| %s | %.1f | %.0f%% |", what, rate / 1e9, 100 * rate / best);
    }

    private static double streamingRate(long bytes) {
        long[][] parts = new long[64][(int) (bytes / 64 / Long.BYTES)];
        long[] sums = new long[parts.length];
        Arrays.stream(parts).forEach(part -> Arrays.fill(part, 1));
        try (Team team = new Team(THREADS)) {
            return (double) bytes
                    / Timing.bestSeconds(() -> team.run(parts.length, (index, _) -> sums[index] = sum(parts[index])));
        }
    }

    private static long sum(long[] part) {
        long sum = 0;
        for (long value : part) {
            sum += value;
        }
        return sum;
    }

    private static double sweepSeconds(Model model) {
        Operator operator = model.unwrap(OperatorSource.class).orElseThrow().operator(0);
        int length = Block.padded(model.states());
        Sweep sweep = new Sweep(0.99, 1);
        sweep.aim(Sweep.Mode.OPTIMAL, new Random(1).doubles(length).toArray(), new double[length], new int[length]);
        try (Sweeper sweeper = new Sweeper(model.states(), operator.work(), THREADS, Kernels.VECTOR)) {
            return Timing.bestSeconds(() -> sweeper.apply(operator, sweep));
        }
    }
}
