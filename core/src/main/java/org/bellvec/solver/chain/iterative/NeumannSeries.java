package org.bellvec.solver.chain.iterative;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.backup.Sweeper;
import org.bellvec.model.Outcome;
import org.bellvec.simd.Block;
import org.bellvec.simd.Change;
import org.bellvec.simd.RoughBackup;
import org.bellvec.simd.RoughRows;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/**
 * Goes on with a policy's sweeps by adding γP·Δ + (γP)²·Δ + … to the values, where Δ was their last change. That needs few digits, so
 * the terms are floats, multiplied by {@link RoughRows}. Where no episode ends, a constant only shifts all values alike, so the
 * first state's entry is taken off each term (White 1963). It proves nothing.
 */
public final class NeumannSeries implements ChainSolver {
    /** With fewer, a sweep is over in microseconds, and compiling the series would cost more than it saves. */
    private static final int FEWEST_CELLS = 1 << 16;
    /** More states leave too few bits for a probability. */
    private static final int MOST_STATES = 1 << 22;
    /** Then the other solvers are asked again. */
    private static final int MOST_TERMS = 32;
    /** The errors of a row's cells can all have one sign, and would then make the terms grow. */
    private static final double MOST_ROW_ERROR = 0.05;
    /** The {@link Cost} of a rough cell. */
    private static final double CELL = 1.5;
    /** At most: two of its three vectors may be nearly twice as long as needed. */
    private static final int BYTES_PER_STATE = 20;
    /** Keeps the terms from becoming subnormal, which is slow. */
    private static final float TINY = 0x1p-60f;

    private final SweptChain chain;
    private final Bellman bellman;
    private final Operator operator;
    private final boolean centres;
    private final RoughBackup[] backups;

    private @Nullable PolicyMatrix matrix;
    private float[] term = {};
    private float[] next = {};
    /** Of the terms that the values still lack. */
    private float[] totals = {};
    /** What 1 stands for. */
    private double unit;
    /** The sum of the terms' spans. */
    private double moved;

    public NeumannSeries(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        operator = bellman.operator(0);
        centres = !operator.facts().canEnd();
        backups = new RoughBackup[bellman.team().workers()];
    }

    @Override
    public double cost() {
        return applies(chain) ? MOST_TERMS * termWork(chain) : Double.POSITIVE_INFINITY;
    }

    static boolean suits(Bellman bellman) {
        return bellman.policyTransitions() >= FEWEST_CELLS
                && bellman.states() <= MOST_STATES
                && bellman.operator(0).facts().longestRow() * roughness(bellman) <= MOST_ROW_ERROR;
    }

    static boolean applies(SweptChain chain) {
        return suits(chain.bellman)
                && chain.roughPays()
                && (long) BYTES_PER_STATE * chain.bellman.states() <= chain.spareHeap;
    }

    static double termWork(SweptChain chain) {
        return Math.ceil(CELL * (chain.cells() + chain.bellman.states()));
    }

    /** With that of a float. */
    private static double roughness(Bellman bellman) {
        return RoughRows.roughness(RoughRows.length(Block.padded(bellman.states()))) + 0x1p-21;
    }

    @Override
    public Outcome solve(Budget budget) {
        if (chain.lastMove != SweptChain.Move.SERIES && !start()) {
            return Outcome.FAILED;
        }
        for (int terms = 0; terms < MOST_TERMS && chain.wantsSweeps() && !isRounding() && !budget.isSpent(); terms++) {
            addTerm(requireNonNull(matrix));
        }
        double[] values = chain.iterate.values();
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                values[state] += unit * totals[state];
            }
            Arrays.fill(totals, from, to, 0);
        });
        chain.lastMove = SweptChain.Move.SERIES;
        if (isRounding()) {
            chain.endEvaluation();
        }
        return Outcome.DONE;
    }

    /** Whether the next term is smaller than the error of those before. */
    private boolean isRounding() {
        return chain.span <= roughness(bellman) * moved;
    }

    private boolean start() {
        matrix = chain.matrix(true);
        if (matrix == null) {
            return false;
        }
        if (chain.lastMove != SweptChain.Move.SWEEP) {
            chain.sweep();
        }
        if (term.length == 0) {
            term = new float[RoughRows.length(Block.padded(bellman.states()))];
            next = new float[term.length];
            totals = new float[bellman.states()];
        }
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        double constant = centres ? values[0] - before[0] : 0;
        unit = Math.max(chain.span, Double.MIN_NORMAL);
        moved = chain.span;
        double scale = 1 / unit;
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                term[state] = (float) ((values[state] - before[state] - constant) * scale);
            }
        });
        return true;
    }

    private void addTerm(PolicyMatrix rows) {
        bellman.countSweeps(1, termWork(chain));
        for (RoughBackup backup : backups) {
            if (backup != null) {
                backup.clear();
            }
        }
        float discount = (float) bellman.discount();
        float[] last = term;
        float shift = TINY - (centres ? discount * last[0] : 0);
        bellman.team().run(operator.blocks(), (block, worker) -> {
            int end = Math.min(bellman.states(), operator.firstState(block + 1));
            backup(worker).backUp(rows.rough(block), end, discount, shift, last, next, totals);
        });
        term = next;
        next = last;
        Change change = new Change();
        for (RoughBackup backup : backups) {
            if (backup != null) {
                backup.addTo(change);
            }
        }
        chain.span = unit * operator.facts().span(change);
        moved += chain.span;
        chain.countOwnSweep();
    }

    /** Each thread allocates its own, which keeps them off each other's cache lines. */
    private RoughBackup backup(int worker) {
        if (backups[worker] == null) {
            backups[worker] = Sweeper.resolve(bellman.kernels()).backups().newRoughBackup();
            backups[worker].clear();
        }
        return backups[worker];
    }
}
