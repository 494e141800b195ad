package org.bellvec.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import org.bellvec.model.Model;

/** A stationary model with all actions in every state that has any, in compressed sparse rows. */
final class TextbookModel {
    final int states;
    final int actions;
    final int[] rowStart;
    final int[] successors;
    final double[] probabilities;
    final double[] rewards;

    TextbookModel(Model model) {
        states = model.states();
        actions = model.actions();
        rowStart = new int[states * actions + 1];
        rewards = new double[states * actions];
        IntArrayList nexts = new IntArrayList();
        DoubleArrayList chances = new DoubleArrayList();
        for (int row = 0; row < rewards.length; row++) {
            if (model.actionCount(0, row / actions) > 0) {
                rewards[row] = model.reward(0, row / actions, row % actions);
                model.forEachTransition(0, row / actions, row % actions, (next, probability, reward, done) -> {
                    nexts.add(next);
                    chances.add(probability);
                });
            }
            rowStart[row + 1] = nexts.size();
        }
        successors = nexts.toIntArray();
        probabilities = chances.toDoubleArray();
    }

    double[][][] nested() {
        double[][][] nested = new double[states][actions][states];
        for (int row = 0; row < rewards.length; row++) {
            for (int i = rowStart[row]; i < rowStart[row + 1]; i++) {
                nested[row / actions][row % actions][successors[i]] += probabilities[i];
            }
        }
        return nested;
    }

    void sweepSparse(double discount, double[] values, double[] out, int[] policy) {
        for (int state = 0; state < states; state++) {
            double best = Double.NEGATIVE_INFINITY;
            int bestAction = 0;
            for (int action = 0; action < actions; action++) {
                int row = state * actions + action;
                double sum = 0;
                for (int i = rowStart[row]; i < rowStart[row + 1]; i++) {
                    sum += probabilities[i] * values[successors[i]];
                }
                double q = rewards[row] + discount * sum;
                if (q > best) {
                    best = q;
                    bestAction = action;
                }
            }
            out[state] = best;
            policy[state] = bestAction;
        }
    }

    void sweepNested(double[][][] nested, double discount, double[] values, double[] out, int[] policy) {
        for (int state = 0; state < states; state++) {
            double best = Double.NEGATIVE_INFINITY;
            int bestAction = 0;
            for (int action = 0; action < actions; action++) {
                double[] row = nested[state][action];
                double sum = 0;
                for (int next = 0; next < row.length; next++) {
                    sum += row[next] * values[next];
                }
                double q = rewards[state * actions + action] + discount * sum;
                if (q > best) {
                    best = q;
                    bestAction = action;
                }
            }
            out[state] = best;
            policy[state] = bestAction;
        }
    }
}
