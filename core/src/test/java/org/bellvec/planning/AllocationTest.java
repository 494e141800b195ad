package org.bellvec.planning;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.util.stream.IntStream;
import org.bellvec.backup.Operator;
import org.bellvec.backup.OperatorSource;
import org.bellvec.backup.Sweeper;
import org.bellvec.catalog.Catalog;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.simd.Block;
import org.bellvec.simd.Sweep;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On the scalar kernels, whose allocation does not depend on what has been compiled. JMH covers the vector ones. */
class AllocationTest {
    private static long bytesAllocatedBy(Runnable work) {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        work.run();
        return threads.getCurrentThreadAllocatedBytes() - before;
    }

    @ParameterizedTest
    @ValueSource(strings = {"grid:size=40", "garnet:states=500,actions=3,branching=4", "dense:states=64,actions=2"})
    void sweepsAllocateNothing(String name) {
        Model model = Catalog.create(name);
        Operator operator = model.unwrap(OperatorSource.class).orElseThrow().operator(0);
        int length = Block.padded(model.states());
        Sweep sweep = new Sweep(0.9, 1);
        sweep.aim(Sweep.Mode.OPTIMAL, new double[length], new double[length], new int[length]);
        try (Sweeper sweeper = new Sweeper(model.states(), 0, 1, Kernels.SCALAR)) {
            Runnable sweeps = () -> IntStream.range(0, 1000).forEach(_ -> sweeper.sweep(operator, sweep));
            sweeps.run();
            assertThat(bytesAllocatedBy(sweeps) / 1000).isLessThan(8);
        }
    }
}
