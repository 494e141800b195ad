package org.bellvec.bench;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.bellvec.common.Kernels;
import org.bellvec.linear.RidgeRegression;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.LinearKernels;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.mult.VectorVectorMult_DDRM;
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

/** Feature algebra on one thread, beside the same steps in EJML's own operations. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@SuppressWarnings("NullAway.Init") // JMH calls the set-up first.
public class RidgeBenchmark {
    private static final int VECTORS = 1024;

    @Param({"64", "256"})
    public int d;

    private double[][] vectors;
    private DMatrixRMaj[] columns;
    private DMatrixRMaj all;
    private DMatrixRMaj products;
    private DMatrixRMaj inverse;
    private DMatrixRMaj u;
    private double[][] panels;
    private double[] v;
    private RidgeRegression ridge;
    private final double[] bonuses = new double[VECTORS];
    private int next;

    @Setup
    public void setUp() {
        Random random = new Random(1);
        vectors = Stream.generate(() -> random.doubles(d, -1, 1).toArray())
                .limit(VECTORS)
                .toArray(double[][]::new);
        columns = Arrays.stream(vectors).map(DMatrixRMaj::new).toArray(DMatrixRMaj[]::new);
        all = new DMatrixRMaj(vectors);
        products = all.createLike();
        inverse = CommonOps_DDRM.identity(d);
        u = new DMatrixRMaj(d, 1);
        panels = new double[LinearKernels.panels(d)][d * LinearKernels.PANEL];
        for (int i = 0; i < d; i++) {
            panels[i / LinearKernels.PANEL][i * LinearKernels.PANEL + i % LinearKernels.PANEL] = 1;
        }
        v = new double[panels.length * LinearKernels.PANEL];
        ridge = RidgeRegression.of(d, 1, Kernels.VECTOR);
        for (double[] x : vectors) {
            ridge.add(x, 1);
            updateEjml();
        }
    }

    @Benchmark
    public DMatrixRMaj updateEjml() {
        DMatrixRMaj x = columns[next++ & (VECTORS - 1)];
        CommonOps_DDRM.mult(inverse, x, u);
        VectorVectorMult_DDRM.rank1Update(-1 / (1 + CommonOps_DDRM.dot(x, u)), inverse, u, u);
        return inverse;
    }

    @Benchmark
    public double[][] updateVector() {
        return update(KernelSet.vector().linear());
    }

    @Benchmark
    public double[][] updateScalar() {
        return update(KernelSet.scalar().linear());
    }

    private double[][] update(LinearKernels kernels) {
        double[] x = vectors[next++ & (VECTORS - 1)];
        kernels.multiply(panels, d, x, v);
        double squaredBonus = 0;
        for (int i = 0; i < x.length; i++) {
            squaredBonus += x[i] * v[i];
        }
        double share = 1 / Math.sqrt(1 + squaredBonus);
        for (int i = 0; i < x.length; i++) {
            v[i] *= share;
        }
        kernels.subtractOuter(panels, d, v);
        return panels;
    }

    /** The whole public step, which also checks the vector and updates the Cholesky factor. */
    @Benchmark
    public RidgeRegression updateWithFactor() {
        ridge.add(vectors[next++ & (VECTORS - 1)], 1);
        return ridge;
    }

    @Benchmark
    public double[] bonusesEjml() {
        CommonOps_DDRM.mult(all, inverse, products);
        CommonOps_DDRM.elementMult(products, all);
        CommonOps_DDRM.sumRows(products, DMatrixRMaj.wrap(VECTORS, 1, bonuses));
        Arrays.setAll(bonuses, i -> Math.sqrt(bonuses[i]));
        return bonuses;
    }

    @Benchmark
    public double[] bonusesVector() {
        ridge.bonuses(vectors, bonuses);
        return bonuses;
    }
}
