package org.bellvec.solver.chain.shortcut;

import java.util.Arrays;
import org.bellvec.backup.Operator;
import org.bellvec.model.Model;
import org.bellvec.model.ModelSummary;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.simd.Block;
import org.bellvec.solver.operator.Bellman;

/**
 * Copies of rows in plain arrays, for backing up one state at a time. The discount and the sign are multiplied in, and a state's
 * loop to itself is solved for (Kushner and Kleinman 1971), so one backup is exact once the other successors are.
 */
final class PlainRows implements TransitionVisitor {
    private final Model model;
    private final double discount;
    private final double sign;
    private final int[] placeOf;
    private double[] rewards = new double[64];
    private int[] firstCell = new int[rewards.length + 1];
    private int[] successors = new int[64];
    private double[] weights = new double[successors.length];
    private int rows;
    private int cells;
    private int owner;
    private double loop;

    /** The values that the rows will read have each state's at its given place. */
    PlainRows(Bellman bellman, int[] placeOf) {
        model = bellman.model();
        discount = bellman.discount();
        sign = bellman.sign();
        this.placeOf = placeOf;
    }

    /** Whether listing the model's rows costs about what a sweep does, and they are short. */
    static boolean suit(Bellman bellman) {
        Operator operator = bellman.operator(0);
        ModelSummary summary = bellman.model().summary();
        return summary.transitions() <= Math.min(2 * operator.work(), 32 * summary.pairs());
    }

    void clear() {
        rows = 0;
        cells = 0;
    }

    int cells() {
        return cells;
    }

    int size() {
        return rows;
    }

    /** With {@link Block#NO_SLOT} it adds a row that is worth 0. */
    void add(int state, int slot) {
        if (rows == rewards.length) {
            rewards = Arrays.copyOf(rewards, 2 * rows);
            firstCell = Arrays.copyOf(firstCell, 2 * rows + 1);
        }
        owner = state;
        loop = 0;
        rewards[rows] = 0;
        if (slot != Block.NO_SLOT) {
            model.forEachTransition(0, state, model.action(0, state, slot), this);
        }
        double stays = 1 / (1 - discount * Math.min(1, loop));
        rewards[rows] *= sign * stays;
        for (int cell = firstCell[rows]; cell != cells; cell++) {
            weights[cell] *= discount * stays;
        }
        firstCell[++rows] = cells;
    }

    @Override
    public void visit(int next, double probability, double reward, boolean done) {
        rewards[rows] += probability * reward;
        if (done) {
            return;
        }
        if (next == owner) {
            loop += probability;
            return;
        }
        if (cells == successors.length) {
            successors = Arrays.copyOf(successors, 2 * cells);
            weights = Arrays.copyOf(weights, 2 * cells);
        }
        successors[cells] = placeOf[next];
        weights[cells++] = probability;
    }

    double value(int row, double[] values) {
        double sum = rewards[row];
        for (int cell = firstCell[row], end = firstCell[row + 1]; cell != end; cell++) {
            sum += weights[cell] * values[successors[cell]];
        }
        return sum;
    }
}
