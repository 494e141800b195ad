package org.bellvec.bench;

import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.random.RandomGenerator;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.learning.QLearning;
import org.bellvec.learning.RunOptions;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** One round of discounted synchronous Q-learning on one thread, beside a loop that searches each cumulative row. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class QLearningBenchmark {
    private static final double DISCOUNT = 0.99;

    private final RandomGenerator random = new SplittableRandom(1);
    private QLearning vector;
    private QLearning scalar;
    private TextbookModel model;
    private double[] cumulative;
    private double[] q;
    private double[] values;
    private long round;

    @Setup
    public void setUp() {
        Model packed = Catalog.create("garnet:states=10000,actions=8,branching=10");
        RunOptions options = RunOptions.defaults().withThreads(1);
        vector = QLearning.of(packed, Criterion.discounted(DISCOUNT), options.withKernels(Kernels.VECTOR));
        scalar = QLearning.of(packed, Criterion.discounted(DISCOUNT), options.withKernels(Kernels.SCALAR));
        model = new TextbookModel(packed);
        cumulative = model.probabilities.clone();
        q = new double[model.rewards.length];
        values = new double[model.states];
        for (int row = 0; row < q.length; row++) {
            for (int i = model.rowStart[row] + 1; i < model.rowStart[row + 1]; i++) {
                cumulative[i] += cumulative[i - 1];
            }
        }
    }

    @Benchmark
    public double[] textbook() {
        double rate = 101.0 / (100.0 + (double) ++round);
        for (int row = 0; row < q.length; row++) {
            double draw = random.nextDouble();
            int i = model.rowStart[row];
            while (i < model.rowStart[row + 1] - 1 && cumulative[i] <= draw) {
                i++;
            }
            q[row] = (1 - rate) * q[row] + rate * (model.rewards[row] + DISCOUNT * values[model.successors[i]]);
        }
        for (int state = 0; state < values.length; state++) {
            double best = Double.NEGATIVE_INFINITY;
            for (int action = 0; action < model.actions; action++) {
                best = Math.max(best, q[state * model.actions + action]);
            }
            values[state] = best;
        }
        return values;
    }

    @Benchmark
    public QLearning vector() {
        return vector.learn(1);
    }

    @Benchmark
    public QLearning scalar() {
        return scalar.learn(1);
    }
}
