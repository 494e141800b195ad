package org.bellvec.solver.chain.iterative;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bellvec.model.Outcome;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.Blas;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/**
 * A policy's sweeps with Anderson's (1965) acceleration. After every few, the last three results are mixed so that their changes cancel
 * best, which removes a slow mode or an oscillating pair of them. The weights come from a sample of the states, so only the mixing reads
 * whole vectors. It proves nothing.
 */
public final class AndersonAcceleration implements ChainSolver {
    private static final int SWEEPS_A_ROUND = 2;
    private static final int SAMPLE = 1024;

    /** The {@link Cost} of mixing, for a state. */
    private static final double MIXING = Cost.VECTOR;

    /** A mixture must promise to leave no more than this share of the change's square. */
    private static final double MOST_LEFT = 0.9;

    /** A mixture that multiplies the span by more than this has done harm that the sample did not show. */
    private static final double MOST_GROWTH = 2;

    /** A policy that never ends has a change that only rounding alters, and larger weights would then cost the values their digits. */
    private static final double FURTHEST = 1e6;

    private final SweptChain chain;
    private final int states;
    private final boolean centres;

    /** From the latest back: the changes in the sampled states, and the results before the latest. */
    private final double[][] changes = new double[3][];

    private double[] older = {};
    private double[] oldest = {};
    private int[] sample = {};
    private int known;
    private int waits;
    private int nextWait = 1;

    public AndersonAcceleration(SweptChain chain) {
        this.chain = chain;
        states = chain.bellman.states();
        centres = !chain.backup.facts().canEnd();
    }

    @Override
    public double cost() {
        return applies(chain) ? chain.sweeps(SweptChain.WINDOW) : Double.POSITIVE_INFINITY;
    }

    /** Where a sweep costs far more than mixing, and no series takes its place. */
    static boolean applies(SweptChain chain) {
        int states = chain.bellman.states();
        return chain.mayMix()
                && chain.sweeps(1) >= 3 * MIXING * states
                && 2L * Double.BYTES * states <= chain.spareHeap
                && !NeumannSeries.applies(chain);
    }

    @Override
    public Outcome solve(Budget budget) {
        if (waits > 0) {
            waits--;
            return Outcome.PASSED;
        }
        if (sample.length == 0) {
            RandomStream random = new RandomStream(0, "mixing", 0);
            sample = states <= SAMPLE
                    ? IntStream.range(0, states).toArray()
                    : IntStream.generate(() -> random.nextInt(states))
                            .limit(SAMPLE)
                            .sorted()
                            .toArray();
            Arrays.setAll(changes, _ -> new double[sample.length]);
            older = chain.bellman.newValues();
            oldest = chain.bellman.newValues();
        }
        known = chain.lastMove == SweptChain.Move.MIXTURE ? known : 0;
        for (int round = 0; round < SweptChain.WINDOW / SWEEPS_A_ROUND && !budget.isSpent(); round++) {
            double before = chain.span;
            for (int sweep = 0; sweep < SWEEPS_A_ROUND && chain.wantsSweeps(); sweep++) {
                chain.sweep();
            }
            if (chain.span > MOST_GROWTH * before && known > 1) {
                waits = nextWait;
                nextWait *= 2;
                break;
            } else if (chain.span <= chain.goal) {
                break;
            }
            mix();
            if (!chain.wantsSweeps()) {
                break;
            }
        }
        return Outcome.DONE;
    }

    private void mix() {
        double[] latest = noteChange();
        double uu = 0;
        double uv = 0;
        double vv = 0;
        double uf = 0;
        double vf = 0;
        double ff = 0;
        for (int i = 0; i < latest.length; i++) {
            double u = latest[i] - changes[1][i];
            double v = latest[i] - changes[2][i];
            uu += u * u;
            uv += u * v;
            vv += v * v;
            uf += u * latest[i];
            vf += v * latest[i];
            ff += latest[i] * latest[i];
        }
        double determinant = uu * vv - uv * uv;
        boolean both = known > 1 && determinant > 1e-9 * uu * vv;
        double first = both ? (uf * vv - vf * uv) / determinant : uf / uu;
        double second = both ? (vf * uu - uf * uv) / determinant : 0;
        // NaN fails this too.
        boolean gains = known > 0
                && ff - first * uf - second * vf < MOST_LEFT * ff
                && Math.abs(first) + Math.abs(second) <= FURTHEST;
        move(gains ? first : 0, gains ? second : 0);
        known++;
    }

    /** Where no episode ends, a constant in the change only shifts all values alike. */
    private double[] noteChange() {
        double[] latest = changes[2];
        changes[2] = changes[1];
        changes[1] = changes[0];
        changes[0] = latest;
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        for (int i = 0; i < sample.length; i++) {
            latest[i] = values[sample[i]] - before[sample[i]];
        }
        Blas.add(latest, centres ? -Blas.sum(latest, 0, latest.length) / latest.length : 0, 0, latest.length);
        return latest;
    }

    private void move(double towardsOlder, double towardsOldest) {
        double[] values = chain.iterate.values();
        double[] near = older;
        double[] far = oldest;
        chain.bellman.charge(MIXING * states);
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                double value = values[state];
                values[state] = value + towardsOlder * (near[state] - value) + towardsOldest * (far[state] - value);
                far[state] = value;
            }
        });
        older = far;
        oldest = near;
        chain.lastMove = SweptChain.Move.MIXTURE;
    }
}
