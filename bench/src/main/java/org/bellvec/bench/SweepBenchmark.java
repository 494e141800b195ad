package org.bellvec.bench;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.Sweeper;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One optimal sweep on one thread: the kernels beside nested loops (dense models) or a CSR loop (sparse ones). */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class SweepBenchmark {
    private static final double DISCOUNT = 0.99;

    /** A semicolon stands for a comma, which JMH's command line would split at. */
    @Param({
        "dense:states=128;actions=4",
        "dense:states=512;actions=4",
        "grid:size=1024",
        "garnet:states=100000;actions=8;branching=10"
    })
    public String model;

    private TextbookModel textbook;
    private double[][][] nested;
    private Operator operator;
    private Sweeper vector;
    private Sweeper scalar;
    private final Sweep sweep = new Sweep(DISCOUNT, 1);

    @Setup
    public void setUp() {
        Model packed = Catalog.create(model.replace(';', ','));
        textbook = new TextbookModel(packed);
        nested = model.startsWith("dense") ? textbook.nested() : new double[0][][];
        operator = requireNonNull(((OperatorSource) packed).operator(0));
        vector = new Sweeper(packed.states(), 0, 1, Kernels.VECTOR);
        scalar = new Sweeper(packed.states(), 0, 1, Kernels.SCALAR);
        int length = Block.padded(packed.states());
        double[] values = Arrays.copyOf(
                Planner.solve(packed, Criterion.finiteHorizon(5, DISCOUNT)).values(), length);
        sweep.aim(Sweep.Mode.OPTIMAL, values, new double[length], new int[length]);
    }

    @Benchmark
    public double[] textbook() {
        if (nested.length > 0) {
            textbook.sweepNested(nested, DISCOUNT, sweep.values(), sweep.out(), sweep.slots());
        } else {
            textbook.sweepSparse(DISCOUNT, sweep.values(), sweep.out(), sweep.slots());
        }
        return sweep.out();
    }

    @Benchmark
    public double[] vector() {
        vector.apply(operator, sweep);
        return sweep.out();
    }

    @Benchmark
    public double[] scalar() {
        scalar.apply(operator, sweep);
        return sweep.out();
    }
}
