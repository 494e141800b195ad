package org.bellvec.linear;

import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.UnitScale;

/**
 * A Metropolis chain over a mixture's weights, carried on from episode to episode. Only the λ term needs planning, so it
 * is tested last (delayed acceptance): several cheap moves follow the prior and the likelihood, and where they end is then
 * accepted or refused by that term alone. The cheap moves are reversible, so the chain keeps the whole density.
 */
final class MixturePosterior implements ModelPosterior {
    /** The size of a move after one episode. It shrinks as the posterior does, or almost none would be accepted. */
    private static final double FIRST_MOVE = 0.3;

    private static final int MOVES_PER_BASE = 2;

    private final Task task;
    private final MixtureMdp family;
    private final MixtureLikelihood likelihood;
    private final double optimism;
    private final double[] concentrations;
    private final Int2DoubleLinkedOpenHashMap starts = new Int2DoubleLinkedOpenHashMap();
    private double[] weights;
    private Solution solution;
    private long episodes;
    private long proposed;
    private long accepted;

    MixturePosterior(Task task, List<? extends Model> bases, PosteriorSamplingOptions options, UnitScale scale) {
        this.task = task;
        concentrations = options.prior(bases.size());
        double total = Arrays.stream(concentrations)
                .map(each -> Require.positive("concentration", each))
                .sum();
        weights = Arrays.stream(concentrations).map(each -> each / total).toArray();
        family = MixtureMdp.of(bases, weights);
        likelihood = new MixtureLikelihood(family, options.transitionWeight, options.rewardWeight(scale));
        optimism = options.optimism(task, scale);
        solution = ModelPosterior.plan(family, task);
    }

    @Override
    public void add(int step, int state, int action, double reward, int next, boolean ended) {
        likelihood.add(step, state, action, reward, next, ended);
        if (step == 0) {
            starts.addTo(state, 1);
            episodes++;
        }
    }

    @Override
    public Policy draw(RandomGenerator random) {
        double[] reached = weights.clone();
        int moves = wander(reached, random);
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

    /** Moves weight between random pairs of bases, in place. Returns how many moves were accepted. */
    private int wander(double[] point, RandomGenerator random) {
        double size = FIRST_MOVE / Math.sqrt((double) Math.max(1, episodes));
        double density = logDensity(point);
        int moves = 0;
        for (int i = 0; point.length > 1 && i < MOVES_PER_BASE * point.length; i++) {
            int from = random.nextInt(point.length);
            int to = (from + 1 + random.nextInt(point.length - 1)) % point.length;
            double fromBefore = point[from];
            double toBefore = point[to];
            double amount = size * Draws.gaussian(random);
            point[from] -= amount;
            point[to] += amount;
            double moved = point[from] > 0 && point[to] > 0 ? logDensity(point) : Double.NEGATIVE_INFINITY;
            proposed++;
            if (accepts(moved - density, random)) {
                density = moved;
                moves++;
            } else {
                point[from] = fromBefore;
                point[to] = toBefore;
            }
        }
        return moves;
    }

    private static boolean accepts(double logRatio, RandomGenerator random) {
        return random.nextDouble() < StrictMath.exp(logRatio);
    }

    private double logDensity(double[] point) {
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
