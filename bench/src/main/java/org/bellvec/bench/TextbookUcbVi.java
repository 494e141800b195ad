package org.bellvec.bench;

import org.bellvec.learning.Agent;
import org.bellvec.model.Environment;
import org.bellvec.model.Policy;

/** UCB-VI with pooled counts and a Bernstein bonus, on a dense empirical model. Rewards are in [0,1]. */
final class TextbookUcbVi implements Agent {
    private final double[][][] counts;
    private final double[][] visits;
    private final double[][] rewardSums;
    private final double[][] values;
    private final int[][] actions;

    TextbookUcbVi(Environment world, int horizon) {
        counts = new double[world.states()][world.actions()][world.states()];
        visits = new double[world.states()][world.actions()];
        rewardSums = new double[world.states()][world.actions()];
        values = new double[horizon + 1][world.states()];
        actions = new int[horizon][world.states()];
    }

    @Override
    public void startEpisode(int start) {
        for (int step = actions.length - 1; step >= 0; step--) {
            double cap = (double) actions.length - step;
            for (int state = 0; state < counts.length; state++) {
                double best = Double.NEGATIVE_INFINITY;
                for (int action = 0; action < counts[state].length; action++) {
                    double q = q(state, action, values[step + 1], cap);
                    if (q > best) {
                        best = q;
                        actions[step][state] = action;
                    }
                }
                values[step][state] = Math.min(cap, best);
            }
        }
    }

    private double q(int state, int action, double[] later, double cap) {
        double n = visits[state][action];
        if (n == 0) {
            return Double.POSITIVE_INFINITY;
        }
        double[] row = counts[state][action];
        double sum = 0;
        double squares = 0;
        for (int next = 0; next < row.length; next++) {
            sum += row[next] * later[next];
            squares += row[next] * later[next] * later[next];
        }
        double variance = Math.max(0, squares / n - sum / n * (sum / n));
        return (rewardSums[state][action] + sum) / n + 0.3 * (Math.sqrt(variance / n) + cap / n);
    }

    @Override
    public int act(int step, int state) {
        return actions[step][state];
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        counts[state][action][next]++;
        visits[state][action]++;
        rewardSums[state][action] += reward;
    }

    @Override
    public Policy policy() {
        return this::act;
    }
}
