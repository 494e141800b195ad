package org.bellvec.catalog;

import java.util.Arrays;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.common.Parameters;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.model.RewardNoise;
import org.bellvec.model.StartDistribution;
import org.bellvec.runtime.RandomStream;

/** One pull of an arm whose mean is uniform on [0,1]. With contexts, each has its own means, and one is drawn evenly. */
final class Bandit extends BuiltIn {
    Bandit() {
        super("bandit", "arms=10,seed=1", "arms", "contexts", "sigma", "seed");
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int arms = parameters.count("arms");
        int contexts = parameters.count("contexts", 1);
        RewardNoise noise =
                parameters.has("sigma") ? RewardNoise.gaussian(parameters.number("sigma", 0)) : RewardNoise.bernoulli();
        ModelBuilder builder = builder(contexts, arms, 32.0 * arms, options);
        for (int context = 0; context < contexts; context++) {
            RandomStream random = new RandomStream(parameters.seed(), "bandit", context);
            for (int arm = 0; arm < arms; arm++) {
                builder.ending(context, arm, context, 1, random.nextDouble());
            }
        }
        double[] even = new double[contexts];
        Arrays.fill(even, 1.0 / contexts);
        return builder.start(StartDistribution.of(even)).build().withRewardNoise(noise);
    }
}
