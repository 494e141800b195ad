package org.bellvec.linear.factored;

import static org.bellvec.simd.LinearKernels.PANEL;

import java.util.Arrays;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.RowFacts;
import org.bellvec.linear.regression.Gram;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.Block;
import org.bellvec.simd.Fma;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/** A linear MDP's backup: the d numbers ν·V once a sweep, and then a product with φ for each pair. */
public final class FactoredOperator implements Operator {
    private static final int STATES_PER_BLOCK = 32 * PANEL;

    private final Factors factors;
    private final Function<Sweep, double[]> newLatent;

    public FactoredOperator(Factors factors) {
        this.factors = factors;
        newLatent = _ -> Gram.newVector(factors.dimension);
    }

    @Override
    public int blocks() {
        return Math.ceilDiv(factors.states, STATES_PER_BLOCK);
    }

    @Override
    public int firstState(int block) {
        return Math.min(block * STATES_PER_BLOCK, Block.padded(factors.states));
    }

    @Override
    public long work() {
        return (factors.pairs + factors.states) * factors.dimension;
    }

    @Override
    public RowFacts facts() {
        return factors.facts;
    }

    @Override
    public long fingerprint() {
        return Stream.<Object[]>of(factors.phi, factors.rewards, factors.nu)
                .mapToLong(Arrays::deepHashCode)
                .reduce(0, RandomStream::key);
    }

    @Override
    public Layout layout() {
        return Layout.of(true, true);
    }

    @Override
    public int prepare(Sweep sweep, KernelSet kernels) {
        kernels.linear()
                .multiply(factors.nu, factors.states, sweep.values(), sweep.workspace(double[].class, newLatent));
        return 0;
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        double[] latent = sweep.workspace(double[].class, newLatent);
        double[] futures = scratch.sums(PANEL);
        int end = firstState(block + 1);
        ActionChoice.begin(sweep, firstState(block), end);
        for (int first = firstState(block); first < end; first += PANEL) {
            for (int slot = 0; slot < factors.phi[first / PANEL].length; slot++) {
                kernels.linear().dot(factors.phi[first / PANEL][slot], factors.dimension, latent, futures, 0);
                double[] rewards = factors.rewards[first / PANEL][slot];
                for (int lane = 0; lane < PANEL; lane++) {
                    if (!Double.isNaN(rewards[lane])) {
                        ActionChoice.offer(
                                sweep,
                                first + lane,
                                slot,
                                Fma.of(futures[lane], sweep.discount(), rewards[lane] * sweep.rewardScale()));
                    }
                }
            }
        }
        ActionChoice.end(sweep, firstState(block), end);
    }
}
