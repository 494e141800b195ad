package org.bellvec.linear.control;

import java.util.Arrays;
import org.bellvec.linear.FeatureMap;
import org.bellvec.linear.regression.SharedRegression;
import org.bellvec.model.TypedEnvironment;

/**
 * Least-squares policy iteration (Lagoudakis and Parr, 2003), with ε-greedy actions. LSTD-Q's weights are the fixed point of
 * w = Σ⁻¹Σφ(r + γφ(s′, π(s′))ᵀw). GMRES finds it by sweeps, so the matrix over all actions' features is never formed.
 *
 * <p>The iteration need not settle, and can fall from a good policy to a bad one. So the final policy is the one that earned most
 * while it was played.
 */
public final class Lspi<S> extends StationaryAgent<S> {
    /** Of the residual, as a share of the weights that the rewards alone would get. */
    private static final double TOLERANCE = 1e-3;

    private static final int MOST_SWEEPS = 200;

    /** It plans again once the data have grown by this share. */
    private static final double GROWTH = 0.05;

    /** It was tuned. LSTD-Q has no clipping to hold it, and blows up at the other agents' λ. */
    private static final double LAMBDA = 0.1;

    private int planned;

    // The returns of the current weights, and the weights that did best.
    private double earned;
    private double sumOfReturns;
    private int played = -1;
    private double worstReturn = Double.POSITIVE_INFINITY;
    private double bestScore = Double.NEGATIVE_INFINITY;
    private double[][] best = {};

    public Lspi(TypedEnvironment<S> world, FeatureMap<S> features, ControlSettings options) {
        super(world, features, options.withDefaultLambda(LAMBDA), 1e-6);
    }

    @Override
    void plan() {
        if (++played > 0) {
            sumOfReturns += earned;
            worstReturn = Math.min(worstReturn, earned);
        }
        earned = 0;
        if (regression.size() > planned * (1 + GROWTH)) {
            if (played > 0 && score() >= bestScore) {
                bestScore = score();
                best = copyOfWeights();
            }
            played = 0;
            sumOfReturns = 0;
            planned = regression.size();
            improve(weights, options.sweeps());
        }
    }

    @Override
    void earn(double reward) {
        earned += reward;
    }

    /** The mean return, with one more episode as bad as any so far, so that a lucky one or two do not win. */
    private double score() {
        return (sumOfReturns + worstReturn) / (played + 1);
    }

    @Override
    public double[][] finalWeights() {
        if (best.length > 0) {
            return played > 0 && score() >= bestScore ? copyOfWeights() : best;
        }
        double[][] fitted = copyOfWeights();
        improve(fitted, options.sweeps());
        return fitted;
    }

    private void improve(double[][] fitted, int most) {
        int[] policy = {};
        for (int i = 0; i < most; i++) {
            double[][] predicted = regression.predict(fitted);
            int[] greedy = new int[regression.size()];
            Arrays.setAll(greedy, row -> SharedRegression.best(predicted, row));
            if (Arrays.equals(greedy, policy)) {
                return;
            }
            policy = greedy;
            evaluate(policy, fitted);
        }
    }

    /** LSTD-Q, as a correction to the weights of the policy before. */
    private void evaluate(int[] policy, double[][] fitted) {
        double[] current = joined(fitted);
        double goal = TOLERANCE * Gmres.norm(residual(policy, 1, new double[current.length]));
        double[] excess = Gmres.solve(w -> residual(policy, 0, w), residual(policy, 1, current), goal, MOST_SWEEPS);
        Arrays.setAll(current, k -> current[k] - excess[k]);
        split(current, fitted);
    }

    /** The weights, less those that fit their backup under the policy. */
    private double[] residual(int[] policy, double ofReward, double[] joined) {
        double[][] given = regression.newWeights();
        split(joined, given);
        double[][] predicted = regression.predict(given);
        double[][] backedUp = regression.newWeights();
        regression.sweep(ofReward, options.discount(), row -> predicted[policy[row]][row], backedUp);
        double[] residual = joined(backedUp);
        Arrays.setAll(residual, k -> joined[k] - residual[k]);
        return residual;
    }

    private static double[] joined(double[][] byAction) {
        return Arrays.stream(byAction).flatMapToDouble(Arrays::stream).toArray();
    }

    private static void split(double[] joined, double[][] byAction) {
        for (int action = 0; action < byAction.length; action++) {
            int length = byAction[action].length;
            System.arraycopy(joined, action * length, byAction[action], 0, length);
        }
    }

    @Override
    double epsilon() {
        return fallingEpsilon();
    }
}
