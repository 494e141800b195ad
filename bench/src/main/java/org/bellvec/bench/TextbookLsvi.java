package org.bellvec.bench;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.bellvec.linear.LinearMdp;
import org.bellvec.model.Outcome;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** LSVI-UCB's plan as written: each step is refitted from all past episodes, in whole-matrix EJML operations. */
final class TextbookLsvi {
    private static final double LAMBDA = 0.01;

    private final int states;
    private final int actions;
    private final DMatrixRMaj allFeatures;
    private final DMatrixRMaj[] seenFeatures;
    private final double[][] rewards;
    private final int[][] successors;

    /** Logs episodes of random actions. The refit's cost does not depend on which were taken. */
    TextbookLsvi(LinearMdp model, int horizon, int episodes) {
        states = model.states();
        actions = model.actions();
        int dimension = model.features().dimension();
        double[][] vectors = new double[states * actions][dimension];
        for (int pair = 0; pair < vectors.length; pair++) {
            model.features().write(0, pair / actions, pair % actions, vectors[pair]);
        }
        allFeatures = new DMatrixRMaj(vectors);
        seenFeatures = new DMatrixRMaj[horizon];
        rewards = new double[horizon][episodes];
        successors = new int[horizon][episodes];
        RandomGenerator random = new SplittableRandom(1);
        Outcome outcome = new Outcome();
        for (int step = 0; step < horizon; step++) {
            double[][] seen = new double[episodes][];
            for (int episode = 0; episode < episodes; episode++) {
                int state = step == 0 ? 0 : successors[step - 1][episode];
                int action = random.nextInt(actions);
                model.sample(step, state, action, random, outcome);
                seen[episode] = vectors[state * actions + action];
                rewards[step][episode] = outcome.reward();
                successors[step][episode] = outcome.next();
            }
            seenFeatures[step] = new DMatrixRMaj(seen);
        }
    }

    double[] refit() {
        int horizon = rewards.length;
        double[] values = new double[states];
        for (int step = horizon - 1; step >= 0; step--) {
            DMatrixRMaj inverse = CommonOps_DDRM.multTransA(seenFeatures[step], seenFeatures[step], null);
            for (int i = 0; i < inverse.numRows; i++) {
                inverse.add(i, i, LAMBDA);
            }
            CommonOps_DDRM.invertSPD(inverse, inverse);
            DMatrixRMaj targets = new DMatrixRMaj(rewards[step]);
            for (int episode = 0; episode < targets.numRows; episode++) {
                targets.data[episode] += values[successors[step][episode]];
            }
            DMatrixRMaj weights =
                    CommonOps_DDRM.mult(inverse, CommonOps_DDRM.multTransA(seenFeatures[step], targets, null), null);
            DMatrixRMaj predictions = CommonOps_DDRM.mult(allFeatures, weights, null);
            DMatrixRMaj products = CommonOps_DDRM.mult(allFeatures, inverse, null);
            CommonOps_DDRM.elementMult(products, allFeatures);
            DMatrixRMaj squaredBonuses = CommonOps_DDRM.sumRows(products, null);
            Arrays.fill(values, 0);
            for (int pair = 0; pair < states * actions; pair++) {
                double q = predictions.get(pair) + 0.2 * horizon * Math.sqrt(squaredBonuses.get(pair));
                values[pair / actions] = Math.max(values[pair / actions], Math.min(q, (double) horizon - step));
            }
        }
        return values;
    }
}
