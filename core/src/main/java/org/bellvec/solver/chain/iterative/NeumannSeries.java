package org.bellvec.solver.chain.iterative;

import static java.util.Objects.requireNonNull;

import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyRows;
import org.bellvec.simd.Block;
import org.bellvec.simd.QuantizedRows;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/**
 * Goes on with a policy's sweeps by adding the terms γP·Δ, (γP)²·Δ, ... to the values, where Δ was their last change. A term needs
 * few digits, so it is kept in floats and multiplied by {@link QuantizedRows}, in a third of the bytes. It proves nothing.
 */
public final class NeumannSeries implements ChainSolver {
    /** Fewer doubles fit in a second-level cache, and more states leave too few bits for a probability. */
    private static final int FEWEST_STATES = 1 << 15;

    private static final int MOST_STATES = 1 << 22;

    /** Slower progress is left to the methods that extrapolate. */
    private static final double SLOWEST = 0.8;

    /** A term costs a third of a sweep, and about this many are needed. */
    private static final int TERMS = 12;

    private final SweptChain chain;
    private final Bellman bellman;
    private final @Nullable PolicyRows rows;
    private final Operator operator;
    /** Where no episode ends, a constant in a term only shifts all values alike, so it is left out. */
    private final boolean centres;

    private final float[] sum;
    private final float[] lowest;
    private final float[] highest;
    private float[] term;
    private float[] nextTerm;
    private float centre;

    public NeumannSeries(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        boolean fits = bellman.states() >= FEWEST_STATES && bellman.states() <= MOST_STATES;
        rows = fits && chain.rows != null && chain.rows.startQuantizing() ? chain.rows : null;
        operator = bellman.operator(0);
        centres = !operator.facts().canEnd();
        sum = new float[rows == null ? 0 : Block.padded(bellman.states())];
        term = new float[sum.length];
        nextTerm = new float[sum.length];
        lowest = new float[rows == null ? 0 : operator.blocks()];
        highest = new float[lowest.length];
    }

    @Override
    public double cost() {
        return rows == null ? Double.POSITIVE_INFINITY : chain.sweeps(TERMS / 3.0);
    }

    /** Adds terms while they shrink fast, until their span is within the goal. */
    @Override
    public Outcome solve(Budget budget) {
        double span = chain.span;
        double goal = chain.goal;
        double[] values = chain.iterate.values();
        double[] before = chain.iterate.spare();
        // A power of two that keeps the terms within the range of floats.
        double unit = Math.scalb(1.0, Math.getExponent(span));
        double constant = centres ? values[0] - before[0] : 0;
        bellman.team().run(operator.blocks(), (block, _) -> start(block, values, before, constant, unit));
        double floor = QuantizedRows.precision(sum.length) * span;
        double left = span;
        double rate = 0;
        centre = 0;
        while (rate < SLOWEST && left > Math.max(goal, floor) && !budget.isSpent()) {
            double next = unit * nextTerm();
            rate = next / left;
            left = next;
        }
        bellman.team().run(operator.blocks(), (block, _) -> finish(block, values, unit));
        // Where the few digits allow no less, the goal counts as reached.
        chain.span = left <= floor ? Math.min(left, goal) : left;
        return chain.span <= goal ? Outcome.PASSED : Outcome.FAILED;
    }

    private void start(int block, double[] values, double[] before, double constant, double unit) {
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            term[state] = (float) ((values[state] - before[state] - constant) / unit);
            sum[state] = 0;
        }
    }

    /** Returns its span. */
    private double nextTerm() {
        bellman.countSweeps(1, Math.ceil(chain.sweeps(1) / 3));
        bellman.team().run(operator.blocks(), (block, _) -> multiply(block));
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

    private void multiply(int block) {
        QuantizedRows quantized = requireNonNull(rows).quantized(block);
        if (quantized != null) {
            float discount = (float) bellman.discount();
            quantized.multiply(term, discount, discount * centre, nextTerm);
            add(block, nextTerm);
        }
    }

    private void add(int block, float[] next) {
        float low = Float.POSITIVE_INFINITY;
        float high = Float.NEGATIVE_INFINITY;
        for (int state = operator.firstState(block), end = end(block); state < end; state++) {
            sum[state] += next[state];
            low = next[state] < low ? next[state] : low;
            high = next[state] > high ? next[state] : high;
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
