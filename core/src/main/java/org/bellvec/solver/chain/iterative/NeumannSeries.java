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
 * so it is kept in floats and multiplied by rough {@link CompressedRows}, in a third of the bytes. It proves nothing.
 */
public final class NeumannSeries implements ChainSolver {
    /** Fewer doubles fit in a second-level cache, and more states leave too few bits for a probability. */
    private static final int FEWEST_STATES = 1 << 15;

    private static final int MOST_STATES = 1 << 22;

    /** Then the other solvers are asked again, and a plain sweep corrects the rough rows' error. */
    private static final int MOST_TERMS = 32;

    private static final double TERMS_A_SWEEP = 2.5;

    private final SweptChain chain;
    private final Bellman bellman;
    private final Operator operator;

    /** Where no episode ends, a constant in a term only shifts all values alike, so it is left out. */
    private final boolean centres;

    private final float[][] products;
    private float[] sum = {};
    private float[] lowest = {};
    private float[] highest = {};
    private float[] term = {};
    private float[] nextTerm = {};
    private float centre;

    public NeumannSeries(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        operator = bellman.operator(0);
        centres = !operator.facts().canEnd();
        products = new float[bellman.team().workers()][0];
    }

    /** Patterned rows are read faster as they are. */
    @Override
    public double cost() {
        boolean applies = bellman.states() >= FEWEST_STATES
                && bellman.states() <= MOST_STATES
                && operator.layout().gatherShare() + operator.layout().rowShare() > 0.5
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
            term = new float[CompressedRows.roughLength(sum.length)];
            nextTerm = new float[term.length];
            lowest = new float[operator.blocks()];
            highest = new float[lowest.length];
        }
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        // A power of two that keeps the terms within the range of floats.
        double unit = Math.scalb(1.0, Math.getExponent(chain.span));
        double constant = centres ? values[0] - before[0] : 0;
        bellman.team().run(operator.blocks(), (block, _) -> start(block, values, before, constant, unit));
        double floor = CompressedRows.roughness(term.length) * chain.span;
        centre = 0;
        for (int terms = 0;
                terms < MOST_TERMS && chain.wantsSweeps() && chain.span > floor && !budget.isSpent();
                terms++) {
            chain.span = unit * nextTerm(matrix);
            chain.countOwnSweeps(1);
        }
        bellman.team().run(operator.blocks(), (block, _) -> finish(block, values, unit));
        chain.justSwept = false;
        return Outcome.DONE;
    }

    private void start(int block, double[] values, double[] before, double constant, double unit) {
        double scale = 1 / unit;
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            term[state] = (float) ((values[state] - before[state] - constant) * scale);
            sum[state] = 0;
        }
    }

    /** Returns its span. */
    private double nextTerm(PolicyMatrix matrix) {
        bellman.countSweeps(1, Math.ceil(chain.sweeps(1 / TERMS_A_SWEEP)));
        bellman.team().run(operator.blocks(), (block, worker) -> multiply(matrix.block(block), block, worker));
        float low = centres ? lowest[0] : 0;
        float high = centres ? highest[0] : 0;
        for (int block = 0; block < lowest.length; block++) {
            low = Math.min(low, lowest[block]);
            high = Math.max(high, highest[block]);
        }
        centre = centres ? (low + high) / 2 : 0;
        float[] used = term;
        term = nextTerm;
        nextTerm = used;
        return (double) high - low;
    }

    private void multiply(CompressedRows rows, int block, int worker) {
        if (products[worker].length < rows.cells()) {
            products[worker] = new float[2 * rows.cells()];
        }
        float discount = (float) bellman.discount();
        rows.multiplyRough(term, discount, discount * centre, nextTerm, products[worker]);
        add(block, nextTerm);
    }

    private void add(int block, float[] next) {
        int from = operator.firstState(block);
        int end = end(block);
        float[] total = sum;
        for (int state = from; state < end; state++) {
            total[state] += next[state];
        }
        float low = Float.POSITIVE_INFINITY;
        float high = Float.NEGATIVE_INFINITY;
        for (int state = from; state < end; state++) {
            if (next[state] < low) {
                low = next[state];
            }
            if (next[state] > high) {
                high = next[state];
            }
        }
        lowest[block] = low;
        highest[block] = high;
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
