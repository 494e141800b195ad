package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.testing.Table;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** CI runs these at each vector width, without fused multiply-add, and without the vector module. */
@Tag("kernels")
class KernelsTest {
    private static final SolveOptions SCALAR =
            SolveOptions.defaults().withKernels(Kernels.SCALAR).withThreads(1);

    @Test
    void theExpectedKernelsRun() {
        String expected = System.getProperty("bellvec.test.lanes", "widest");
        Model model = Catalog.create("riverswim");
        Kernels used = Planner.solve(model, Criterion.discounted(0.9)).kernels();
        if (expected.equals("none")) {
            assertThat(used).isEqualTo(Kernels.SCALAR);
            assertThatIllegalArgumentException()
                    .isThrownBy(
                            () -> Planner.solve(model, Criterion.discounted(0.9), SCALAR.withKernels(Kernels.VECTOR)))
                    .withMessageContaining("--add-modules jdk.incubator.vector");
        } else {
            assertThat(used).isEqualTo(Kernels.VECTOR);
            assertThat(Kernels.lanes())
                    .isIn(expected.equals("widest") ? List.of(2, 4, 8) : List.of(Integer.valueOf(expected)));
        }
        assertThat(Planner.solve(model, Criterion.discounted(0.9), SCALAR).kernels())
                .isEqualTo(Kernels.SCALAR);
    }

    @Test
    void everyLayoutAndModeGivesTheScalarBits() {
        for (int seed = 0; seed < 80; seed++) {
            Table table = Table.random(seed, seed % 4 == 0 ? 300 : 90, 4, 0);
            Policy policy = Policy.random(table.randomChances(0, new Random(seed)));
            Model model = table.toModel();
            assertThat(allResults(model, policy, SolveOptions.defaults()))
                    .as("seed %d", seed)
                    .isEqualTo(allResults(model, policy, SCALAR));
        }
    }

    /** The repeats run long enough for C2 to take over from the interpreter. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "grid:size=300",
                "garnet:states=30001,actions=5,branching=14",
                "dense:states=603,actions=3",
                "forest:states=200003"
            })
    void threadsAndCompilationChangeNoBit(String name) {
        try (Model model = Catalog.create(name)) {
            Policy policy = (_, state) -> state % 2;
            List<Long> expected = allResults(model, policy, SCALAR);
            for (int threads : new int[] {1, 2, 5}) {
                assertThat(allResults(model, policy, SolveOptions.defaults().withThreads(threads)))
                        .isEqualTo(expected);
            }
        }
    }

    private static List<Long> allResults(Model model, Policy policy, SolveOptions options) {
        List<Long> digests = new ArrayList<>();
        for (Method method : DiscountedPropertiesTest.METHODS) {
            Criterion criterion = Criterion.discounted(0.7);
            digests.add(digest(
                    Planner.solve(model, criterion, options.withMethod(method).withMaxIterations(3))));
        }
        digests.add(digest(Planner.solve(model, Criterion.finiteHorizon(4).minimized(), options)));
        digests.add(digest(Planner.evaluate(model, Criterion.finiteHorizon(3), policy, options)));
        return digests;
    }

    private static long digest(Solution solution) {
        double[] values = solution.values();
        long digest = Double.doubleToRawLongBits(solution.errorBound()) + solution.iterations();
        for (int state = 0; state < values.length; state++) {
            digest = 1_000_003 * Long.rotateLeft(digest, 7) + Double.doubleToRawLongBits(values[state]);
            digest += solution.policy().action(0, state);
        }
        return digest;
    }
}
