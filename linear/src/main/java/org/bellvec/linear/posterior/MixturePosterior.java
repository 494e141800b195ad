package org.bellvec.linear.posterior;

import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bellvec.learning.Task;
import org.bellvec.linear.MixtureMdp;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.Require;

/**
 * A Metropolis chain over a mixture's weights, carried on from episode to episode. Only the λ term needs planning, so it
 * is tested last (delayed acceptance): several cheap moves follow the prior and the likelihood, and where they end is then
 * accepted or refused by that term alone. The cheap moves are reversible, so the chain keeps the whole density.
 */
public final class MixturePosterior implements ModelPosterior {
    /** An episode makes one cheap move for each base, and these. */
    private static final int EXTRA_MOVES = 2;

    private final Task task;
    private final MixtureMdp family;
    private final MixtureLikelihood likelihood;
    private final MixtureMoves proposals;
    private final double[] trial;
    private final double optimism;
    private final double[] concentrations;
    private final Int2DoubleLinkedOpenHashMap starts = new Int2DoubleLinkedOpenHashMap();
    private double[] weights;
    private Solution solution;
    private long proposed;
    private long accepted;

    public MixturePosterior(Task task, List<? extends Model> bases, Density density) {
        this.task = task;
        concentrations = density.prior();
        double total = Arrays.stream(concentrations)
                .map(each -> Require.positive("concentration", each))
                .sum();
        weights = Arrays.stream(concentrations).map(each -> each / total).toArray();
        family = MixtureMdp.of(bases, weights);
        likelihood = new MixtureLikelihood(family, density.transitionWeight(), density.rewardWeight());
        proposals = new MixtureMoves(likelihood, concentrations);
        trial = new double[weights.length];
        optimism = density.optimism();
        solution = ModelPosterior.plan(family, task);
    }

    @Override
    public void add(int step, int state, int action, double reward, int next, boolean ended) {
        likelihood.add(step, state, action, reward, next, ended);
        if (step == 0) {
            starts.addTo(state, 1);
        }
    }

    @Override
    public Policy draw(RandomGenerator random) {
        double[] reached = weights.clone();
        int moves = reached.length > 1 ? wander(reached, random) : 0;
        if (moves > 0) {
            Solution candidate = ModelPosterior.plan(family.withWeights(reached), task);
            if (accepts(optimism * (promise(candidate) - promise(solution)), random)) {
                weights = reached;
                solution = candidate;
                accepted += moves;
            }
        }
        return solution.policy();
    }

    /** Makes the cheap moves, in place. Returns how many were accepted. */
    private int wander(double[] point, RandomGenerator random) {
        proposals.resize();
        double density = logDensity(point);
        int moves = 0;
        for (int i = 0; i < point.length + EXTRA_MOVES; i++) {
            System.arraycopy(point, 0, trial, 0, point.length);
            proposals.move(trial, random);
            double moved = logDensity(trial);
            proposed++;
            if (accepts(moved - density, random)) {
                System.arraycopy(trial, 0, point, 0, point.length);
                density = moved;
                moves++;
            }
        }
        return moves;
    }

    private static boolean accepts(double logRatio, RandomGenerator random) {
        return random.nextDouble() < StrictMath.exp(logRatio);
    }

    private double logDensity(double[] point) {
        for (double weight : point) {
            if (!(weight > 0)) {
                return Double.NEGATIVE_INFINITY;
            }
        }
        double density = likelihood.log(point);
        for (int j = 0; j < point.length; j++) {
            density += (concentrations[j] - 1) * StrictMath.log(point[j]);
        }
        return density;
    }

    private double promise(Solution planned) {
        double sum = 0;
        for (var start : starts.int2DoubleEntrySet()) {
            sum += start.getDoubleValue() * planned.value(start.getIntKey());
        }
        return sum;
    }

    @Override
    public double[] weights() {
        return weights.clone();
    }

    @Override
    public Map<String, Double> diagnostics() {
        return Map.of(
                "acceptanceRate",
                (double) accepted / (double) Math.max(1, proposed),
                "unexplainedSteps",
                likelihood.unexplained());
    }
}
