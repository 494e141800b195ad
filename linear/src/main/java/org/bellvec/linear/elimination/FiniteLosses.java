package org.bellvec.linear.elimination;

import java.util.Arrays;
import java.util.List;
import org.bellvec.planning.ActionValues;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.LinearKernels;

/** The |F|×|G| table of a finite class. Steps wait until an episode's worth can be added in one pass over it. */
public final class FiniteLosses implements LossTable {
    private final ScaledQ scaled;
    private final List<ActionValues> candidates;
    private final List<ActionValues> helpers;
    private final LinearKernels kernels;
    private final double[][] table;
    private final double[] losses;
    private final double[][] helperValues;
    private final double[][] candidateValues;
    private final double[][] targets;
    private int waiting;

    public FiniteLosses(
            ScaledQ scaled, List<ActionValues> candidates, List<ActionValues> helpers, LinearKernels kernels) {
        this.scaled = scaled;
        this.candidates = candidates;
        this.helpers = helpers;
        this.kernels = kernels;
        table = LossTable.newRows(candidates.size(), helpers.size());
        Memory.requireHeap(
                "An episode's values", 16.0 * scaled.horizon() * (candidates.size() + 10.0 + helpers.size()));
        losses = new double[candidates.size()];
        helperValues = new double[scaled.horizon()][table[0].length];
        candidateValues = new double[scaled.horizon()][candidates.size()];
        targets = new double[candidates.size()][scaled.horizon()];
    }

    @Override
    public void add(int step, int state, int action, double reward, int next) {
        if (waiting == helperValues.length) {
            addWaiting();
        }
        scaled.writeAll(helpers, step, state, action, helperValues[waiting]);
        scaled.writeAll(candidates, step, state, action, candidateValues[waiting]);
        for (int f = 0; f < targets.length; f++) {
            targets[f][waiting] = scaled.target(candidates.get(f), step, reward, next);
        }
        waiting++;
    }

    private void addWaiting() {
        for (int f = 0; f < table.length && waiting > 0; f++) {
            double own = 0;
            for (int i = 0; i < waiting; i++) {
                double error = candidateValues[i][f] - targets[f][i];
                own += error * error;
            }
            losses[f] = kernels.addLosses(table[f], own, helperValues, targets[f], waiting);
        }
        waiting = 0;
    }

    @Override
    public double[] current() {
        addWaiting();
        return losses;
    }

    @Override
    public ActionValues first(int choice) {
        return candidates.get(choice);
    }

    @Override
    public void follow(int choice, ActionValues[] bySteps) {
        Arrays.fill(bySteps, candidates.get(choice));
    }

    @Override
    public double logSizes() {
        return 2 * StrictMath.log(candidates.size()) + StrictMath.log(helpers.size());
    }
}
