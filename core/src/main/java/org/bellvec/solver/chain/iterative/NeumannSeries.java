package org.bellvec.solver.chain.iterative;

import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.simd.Block;
import org.bellvec.simd.CompressedRows;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;

/**
 * Goes on with a policy's sweeps by adding the terms γP·Δ, (γP)²·Δ, ... to the values, where Δ was their last change. A term needs few digits,
 * so it is kept in two bytes a state and multiplied by rough {@link CompressedRows}. Far more of it then stays in cache. It proves nothing.
 */
public final class NeumannSeries implements ChainSolver {
    /** Fewer doubles fit in a second-level cache, and more states leave too few bits for a probability. */
    private static final int FEWEST_STATES = 1 << 15;

    private static final int MOST_STATES = 1 << 22;

    /** Then the other solvers are asked again, and a plain sweep corrects the rough rows' error. */
    private static final int MOST_TERMS = 32;

    /** The errors of a row's cells can all have one sign, and the terms must shrink even so. */
    private static final double MOST_ROW_ERROR = 0.05;

    private static final double TERMS_A_SWEEP = 2.5;

    /** What a term is scaled to stay within, with room for the rough rows' error. */
    private static final int RANGE = 30_000;

    private final SweptChain chain;
    private final Bellman bellman;
    private final Operator operator;

    /** Where no episode ends, a constant in a term only shifts all values alike, so it is left out. */
    private final boolean centres;

    /** A block's, for each thread. */
    private final float[][] products;

    private final long[][] runningSums;

    /** In units of the first term's span. */
    private float[] sum = {};

    private short[] term = {};
    private short[] nextTerm = {};

    /** By block: the range of the term. */
    private int[] lowest = {};

    private int[] highest = {};

    /** What 1 in the term stands for, in the units of the sum. */
    private double step;

    private int low;
    private int high;

    public NeumannSeries(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        operator = bellman.operator(0);
        centres = !operator.facts().canEnd();
        products = new float[bellman.team().workers()][0];
        runningSums = new long[products.length][0];
    }

    /** Patterned rows are read faster as they are. */
    @Override
    public double cost() {
        boolean applies = bellman.states() >= FEWEST_STATES
                && bellman.states() <= MOST_STATES
                && operator.layout().gatherShare() + operator.layout().rowShare() > 0.5
                && operator.facts().longestRow()
                                * CompressedRows.roughness(CompressedRows.roughLength(Block.padded(bellman.states())))
                        <= MOST_ROW_ERROR
                && chain.hasMatrix();
        return applies ? chain.sweeps(MOST_TERMS / TERMS_A_SWEEP) : Double.POSITIVE_INFINITY;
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
        if (sum.length == 0) {
            sum = new float[Block.padded(bellman.states())];
            term = new short[CompressedRows.roughLength(sum.length)];
            nextTerm = new short[term.length];
            lowest = new int[operator.blocks()];
            highest = new int[lowest.length];
        }
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        double unit = chain.span;
        // No change is further than the span from the first state's, or from that of an ending.
        double constant = centres ? values[0] - before[0] : 0;
        step = 1.0 / RANGE;
        bellman.team().run(operator.blocks(), (block, _) -> start(block, values, before, constant, RANGE / unit));
        findRange();
        double floor = Math.max(CompressedRows.roughness(term.length), 2.0 / RANGE) * unit;
        for (int terms = 0;
                terms < MOST_TERMS && chain.wantsSweeps() && chain.span > floor && high > low && !budget.isSpent();
                terms++) {
            nextTerm(matrix);
            chain.span = unit * step * (high - low);
            chain.countOwnSweep();
        }
        bellman.team().run(operator.blocks(), (block, _) -> finish(block, values, unit));
        chain.justSwept = false;
        return Outcome.DONE;
    }

    private void start(int block, double[] values, double[] before, double constant, double scale) {
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            term[state] = (short) Math.rint((values[state] - before[state] - constant) * scale);
            sum[state] = 0;
        }
        measure(block, term);
    }

    /** Any mean of a term lies within its range, which gives the scale of the next. */
    private void nextTerm(PolicyMatrix matrix) {
        bellman.countSweeps(1, Math.ceil(chain.sweeps(1 / TERMS_A_SWEEP)));
        float centre = centres ? (low + high) / 2f : 0;
        float scale = RANGE / Math.max(high - centre, centre - low);
        step *= bellman.discount() / scale;
        bellman.team()
                .run(operator.blocks(), (block, worker) -> multiply(matrix.block(block), block, worker, centre, scale));
        short[] used = term;
        term = nextTerm;
        nextTerm = used;
        findRange();
    }

    private void multiply(CompressedRows rows, int block, int worker, float centre, float scale) {
        if (products[worker].length < rows.rewards.length) {
            products[worker] = new float[2 * rows.rewards.length];
        }
        if (runningSums[worker].length <= rows.cells()) {
            runningSums[worker] = new long[rows.cells() + rows.cells() / 4 + 1];
        }
        rows.multiplyRough(term, products[worker], runningSums[worker]);
        add(products[worker], rows.firstState, end(block), centre, scale);
        measure(block, nextTerm);
    }

    private void add(float[] product, int from, int to, float centre, float scale) {
        float[] total = sum;
        short[] next = nextTerm;
        float each = (float) step;
        for (int state = from; state < to; state++) {
            float scaled = (product[state - from] - centre) * scale;
            total[state] += each * scaled;
            // Adding 1.5·2²³ leaves the nearest whole number in the low bits.
            next[state] = (short) Float.floatToRawIntBits(scaled + 0x1.8p23f);
        }
    }

    private void measure(int block, short[] of) {
        int least = Short.MAX_VALUE;
        int most = Short.MIN_VALUE;
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            least = Math.min(least, of[state]);
            most = Math.max(most, of[state]);
        }
        lowest[block] = least;
        highest[block] = most;
    }

    private void findRange() {
        low = centres ? lowest[0] : 0;
        high = centres ? highest[0] : 0;
        for (int block = 0; block < lowest.length; block++) {
            low = Math.min(low, lowest[block]);
            high = Math.max(high, highest[block]);
        }
    }

    private void finish(int block, double[] values, double unit) {
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            values[state] += unit * sum[state];
        }
    }

    private int end(int block) {
        return Math.min(bellman.states(), operator.firstState(block + 1));
    }
}
