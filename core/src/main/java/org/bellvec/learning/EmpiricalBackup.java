package org.bellvec.learning;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.random.RandomGenerator;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.RewardRange;
import org.bellvec.model.Simulator;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Interrupted;

/** The mean of r + γV(s′) over n fresh outcomes of one row, with higher being better. Not thread-safe. */
final class EmpiricalBackup {
    private final Simulator simulator;
    private final CheckedSampler sampler;
    private final double sign;
    private final double discount;
    private final long samples;
    private final DoubleArrayList probabilities = new DoubleArrayList();
    private final DoubleArrayList rewards = new DoubleArrayList();
    private final DoubleArrayList futures = new DoubleArrayList();

    EmpiricalBackup(Simulator simulator, RewardRange range, Criterion criterion, long samples) {
        this.simulator = simulator;
        this.samples = samples;
        sampler = new CheckedSampler(simulator, range);
        sign = criterion.minimizes() ? -1 : 1;
        discount = criterion.discount();
    }

    double of(int step, int state, int action, double[] later, RandomGenerator random) {
        if (simulator instanceof Model model) {
            return ofMultinomial(model, step, state, action, later, random);
        }
        CompensatedSum sum = new CompensatedSum();
        for (long i = 0; i < samples; i++) {
            Interrupted.check();
            Outcome outcome = sampler.draw(step, state, action, random);
            sum.add(sign * outcome.reward() + (outcome.done() ? 0 : discount * later[outcome.next()]));
        }
        return sum.value() / (double) samples;
    }

    /** Each outcome's count is a binomial share of the samples that the later outcomes left. */
    private double ofMultinomial(Model model, int step, int state, int action, double[] later, RandomGenerator random) {
        Interrupted.check();
        probabilities.clear();
        rewards.clear();
        futures.clear();
        model.forEachTransition(step, state, action, (next, probability, reward, done) -> {
            if (probability > 0) {
                // Kept as running sums, so that the first outcome's share is exactly 1.
                probabilities.add(probability
                        + (probabilities.isEmpty() ? 0 : probabilities.getDouble(probabilities.size() - 1)));
                rewards.add(reward);
                futures.add(done ? 0 : discount * later[next]);
            }
        });
        double mean = 0;
        long left = samples;
        for (int i = probabilities.size() - 1; left > 0; i--) {
            double share = i == 0 ? 1 : 1 - probabilities.getDouble(i - 1) / probabilities.getDouble(i);
            long count = Draws.binomial(left, share, random);
            double paid = model.rewardNoise().drawSum(rewards.getDouble(i), count, random);
            mean += sign * paid / (double) samples + (double) count / (double) samples * futures.getDouble(i);
            left -= count;
        }
        return mean;
    }
}
