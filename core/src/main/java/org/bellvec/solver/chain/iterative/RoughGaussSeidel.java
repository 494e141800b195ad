package org.bellvec.solver.chain.iterative;

import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.simd.CompressedRows;
import org.bellvec.simd.RoughBackup;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;

/**
 * Goes on with a policy's sweeps by solving e = Δ + γP·e for what the values lack, where Δ was their last change. That needs
 * few digits, so e is kept in two bytes a state and multiplied by rough {@link CompressedRows}. Far more of it then stays in
 * cache.
 *
 * <p>A pass goes through the states in a few phases, each of which sees the results of those before, and so gains about as much
 * as one and a half plain sweeps. Where no episode ends, a constant only shifts all values alike, so the mean of e is taken off
 * (Brauer 1952). It proves nothing.
 */
public final class RoughGaussSeidel implements ChainSolver {
    /** Fewer doubles fit in a second-level cache, and more states leave too few bits for a probability. */
    private static final int FEWEST_STATES = 1 << 15;

    private static final int MOST_STATES = 1 << 22;

    /** Then the other solvers are asked again, and a plain sweep corrects the rough rows' error. */
    private static final int MOST_PASSES = 32;

    /** The errors of a row's cells can all have one sign, and the passes must converge even so. */
    private static final double MOST_ROW_ERROR = 0.05;

    private static final double PASSES_A_SWEEP = 2.5;
    private static final int MOST_PHASES = 8;
    private static final int LEAST_BLOCKS_A_PHASE = 8;

    /** What the span of Δ is scaled to. Where e outgrows two bytes, both are halved. */
    private static final int RANGE = 24_000;

    /** A span of this many units is mostly rounding. */
    private static final int NOISE = 4;

    private final SweptChain chain;
    private final Bellman bellman;
    private final Operator operator;
    private final boolean centres;
    private final RoughBackup[] backups;

    /** Of e, by block. */
    private final long[] sums;

    private short[] source = {};
    private short[] lacking = {};
    private short[] next = {};

    /** What 1 stands for. */
    private double unit;

    /** How far e outgrew Δ in the last solve, since it will do so again. */
    private double headroom = 1;

    public RoughGaussSeidel(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        operator = bellman.operator(0);
        centres = !operator.facts().canEnd();
        backups = new RoughBackup[bellman.team().workers()];
        sums = new long[operator.blocks()];
    }

    @Override
    public double cost() {
        return suits(bellman) && chain.hasMatrix()
                ? chain.sweeps(MOST_PASSES / PASSES_A_SWEEP)
                : Double.POSITIVE_INFINITY;
    }

    /** Patterned rows are read faster as they are. */
    static boolean suits(Bellman bellman) {
        return bellman.states() >= FEWEST_STATES
                && bellman.states() <= MOST_STATES
                && bellman.operator(0).layout().gatherShare() > 0.5
                && bellman.operator(0).facts().longestRow() * roughness(bellman) <= MOST_ROW_ERROR;
    }

    private static double roughness(Bellman bellman) {
        return CompressedRows.roughness(CompressedRows.roughLength(Block.padded(bellman.states())));
    }

    @Override
    public Outcome solve(Budget budget) {
        PolicyMatrix matrix = chain.matrix(true);
        if (matrix == null) {
            return Outcome.FAILED;
        }
        if (!chain.justSwept) {
            chain.sweep();
        }
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        double constant = start(values, before);
        double floor = roughness(bellman) * chain.span;
        for (int passes = 0;
                passes < MOST_PASSES
                        && chain.wantsSweeps()
                        && chain.span > Math.max(floor, NOISE * unit)
                        && !budget.isSpent();
                passes++) {
            pass(matrix);
        }
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                values[state] = before[state] + (constant + unit * lacking[state]);
            }
        });
        headroom = Math.max(1, change().largestValue() < RANGE / 3.0 ? headroom / 2 : headroom);
        chain.justSwept = false;
        return Outcome.DONE;
    }

    /** Returns the constant that it has taken off Δ. */
    private double start(double[] values, double[] before) {
        if (source.length == 0) {
            source = new short[Block.padded(bellman.states())];
            lacking = new short[CompressedRows.roughLength(source.length)];
            next = new short[source.length];
            Arrays.setAll(backups, _ -> new RoughBackup());
        }
        // No change is further than the span from the first state's, or from that of an ending.
        double constant = centres ? values[0] - before[0] : 0;
        unit = Math.max(headroom * chain.span / RANGE, Double.MIN_NORMAL);
        double scale = 1 / unit;
        bellman.team().run(operator.blocks(), (block, _) -> {
            int from = operator.firstState(block);
            int to = end(block);
            short[] scaled = source;
            for (int state = from; state < to; state++) {
                scaled[state] = (short) Math.rint((values[state] - before[state] - constant) * scale);
            }
            System.arraycopy(scaled, from, lacking, from, to - from);
            int sum = 0;
            for (int state = from; state < to; state++) {
                sum += scaled[state];
            }
            sums[block] = sum;
        });
        return constant;
    }

    private void pass(PolicyMatrix matrix) {
        bellman.countSweeps(1, Math.ceil(chain.sweeps(1 / PASSES_A_SWEEP)));
        Arrays.stream(backups).forEach(RoughBackup::clear);
        int phases = Math.clamp(operator.blocks() / LEAST_BLOCKS_A_PHASE, 1, MOST_PHASES);
        for (int phase = 0; phase < phases; phase++) {
            int first = operator.blocks() * phase / phases;
            int last = operator.blocks() * (phase + 1) / phases - 1;
            double mean = centres ? (double) Arrays.stream(sums).sum() / bellman.states() : 0;
            bellman.team()
                    .run(
                            last + 1 - first,
                            (i, worker) -> sums[first + i] = backups[worker].backUp(
                                    matrix.block(first + i),
                                    end(first + i),
                                    bellman.discount(),
                                    mean,
                                    source,
                                    lacking,
                                    next));
            if (change().largestValue() > Short.MAX_VALUE) {
                halve();
                return;
            }
            int from = operator.firstState(first);
            System.arraycopy(next, from, lacking, from, end(last) - from);
        }
        chain.span = unit * operator.facts().span(change());
        chain.countOwnSweep();
    }

    private Change change() {
        Change change = new Change();
        Arrays.stream(backups).forEach(backup -> backup.addTo(change));
        return change;
    }

    private void halve() {
        unit *= 2;
        headroom *= 2;
        Arrays.setAll(sums, block -> sums[block] / 2);
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                source[state] = (short) ((source[state] + 1) >> 1);
                lacking[state] = (short) ((lacking[state] + 1) >> 1);
            }
        });
    }

    private int end(int block) {
        return Math.min(bellman.states(), operator.firstState(block + 1));
    }
}
