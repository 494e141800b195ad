package org.bellvec.solver.chain.iterative;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Gauss–Seidel on a strongly connected component, whose first state's value is left unknown. It finds what each state gets before it reaches the
 * first, and the discounted chance of that. So a simple cycle takes one pass, whatever the discount.
 */
final class RegenerativeSweeps {
    private final IntArrayList ends = new IntArrayList();
    private final IntArrayList successors = new IntArrayList();
    private final DoubleArrayList weights = new DoubleArrayList();

    /** Two for each state: what it gets and its chance, first of one step alone and then so far. */
    private double[] own = {};

    private double[] found = {};

    private double gets;
    private double reaches;
    private double stays;
    private double first;

    void clear(int states) {
        if (own.length < 2 * states) {
            own = new double[3 * states];
            found = new double[own.length];
        }
        Arrays.fill(found, 0, 2 * states, 0);
        ends.clear();
        ends.add(0);
        successors.clear();
        weights.clear();
    }

    void startRow(double reward) {
        gets = reward;
        reaches = 0;
        stays = 0;
    }

    /** Adds what a move out of the component is worth. */
    void leave(double worth) {
        gets += worth;
    }

    void move(int state, double weight) {
        if (state == 0) {
            reaches += weight;
        } else if (state == ends.size() - 1) {
            stays += weight;
        } else {
            successors.add(2 * state);
            weights.add(weight);
        }
    }

    void endRow() {
        int state = ends.size() - 1;
        double visits = 1 / (1 - stays);
        own[2 * state] = gets * visits;
        own[2 * state + 1] = reaches * visits;
        for (int cell = ends.topInt(); cell < weights.size(); cell++) {
            weights.elements()[cell] *= visits;
        }
        ends.add(weights.size());
    }

    /** Its states and cells. */
    int size() {
        return ends.size() + weights.size();
    }

    /** Goes from the last state to the first, and returns how far it has moved any value. */
    double pass() {
        int[] end = ends.elements();
        int[] next = successors.elements();
        double[] weight = weights.elements();
        double changeInGets = 0;
        double changeInReaches = 0;
        for (int state = ends.size() - 2; state >= 0; state--) {
            double get = own[2 * state];
            double reach = own[2 * state + 1];
            for (int cell = end[state]; cell != end[state + 1]; cell++) {
                get += weight[cell] * found[next[cell]];
                reach += weight[cell] * found[next[cell] + 1];
            }
            changeInGets = Math.max(changeInGets, Math.abs(get - found[2 * state]));
            changeInReaches = Math.max(changeInReaches, Math.abs(reach - found[2 * state + 1]));
            found[2 * state] = get;
            found[2 * state + 1] = reach;
        }
        first = found[0] / (1 - found[1]);
        return changeInGets + changeInReaches * Math.abs(first);
    }

    double value(int state) {
        return found[2 * state] + found[2 * state + 1] * first;
    }
}
