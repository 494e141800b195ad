package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The automatic method on models that nobody chose. Set its constants on other seeds than these. */
class FamiliesTest {
    private static final SolveOptions OPTIONS = SolveOptions.defaults().withTolerance(1e-6);

    static LongStream seeds() {
        return LongStream.range(2000, 2080);
    }

    /** One in ten is large enough for rough rows, and for several threads. */
    @ParameterizedTest
    @MethodSource("seeds")
    void autoCostsAtMostTwiceTheBestNamedMethod(long seed) {
        Family family = Family.of(seed);
        try (Model model = family.model(seed % 10 == 0 ? 500_000 : 50_000)) {
            Solution auto = Planner.solve(model, family.criterion(), OPTIONS);
            assertThat(auto.converged()).as("%s", family).isTrue();
            long half = auto.work().total() / 2;
            for (Method method : List.of(
                    Method.VALUE_ITERATION,
                    Method.GAUSS_SEIDEL,
                    Method.MODIFIED_POLICY_ITERATION,
                    Method.POLICY_ITERATION)) {
                assertThat(workUpTo(half, model, family.criterion(), method))
                        .as("%s on %s, where auto takes %s", method, family, auto.work())
                        .isGreaterThanOrEqualTo(half);
            }
        }
    }

    /** A method is given ever more iterations, until it has finished or passed the limit. */
    private static long workUpTo(long limit, Model model, Criterion criterion, Method method) {
        for (long iterations = 4; ; iterations *= 4) {
            Solution found =
                    Planner.solve(model, criterion, OPTIONS.withMethod(method).withMaxIterations(iterations));
            if (found.status() != Status.ITERATION_LIMIT || found.work().total() >= limit) {
                return found.work().total();
            }
        }
    }

    @Tag("kernels")
    @ParameterizedTest
    @ValueSource(longs = {2, 3, 10, 15, 22, 39})
    void theBitsAndTheWorkAreTheSameOnAnyThreadsAndKernels(long seed) {
        Family family = Family.of(seed);
        try (Model model = family.model(300_000)) {
            Solution alone = Planner.solve(
                    model, family.criterion(), OPTIONS.withThreads(1).withKernels(Kernels.SCALAR));
            Solution together = Planner.solve(model, family.criterion(), OPTIONS.withThreads(3));
            assertThat(together.values()).isEqualTo(alone.values());
            assertThat(together.work()).isEqualTo(alone.work());
        }
    }
}
