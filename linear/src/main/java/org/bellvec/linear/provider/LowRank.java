package org.bellvec.linear.provider;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.bellvec.catalog.ModelProvider;
import org.bellvec.common.Parameters;
import org.bellvec.linear.LinearMdp;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.Memory;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.Patience;
import org.bellvec.runtime.RandomStream;

/**
 * A linear MDP whose state s is in cluster s mod rank. Latent state z emits only cluster z, and φ(s,a) is mostly its
 * cluster's template. Without the clusters the next state would say nothing, and the model would be a bandit.
 */
public final class LowRank implements ModelProvider {
    private static final double CONCENTRATION = 0.1;
    private static final double TEMPLATE_SHARE = 0.8;

    @Override
    public String name() {
        return "lowrank";
    }

    @Override
    public List<String> keys() {
        return List.of("states", "actions", "rank", "seed");
    }

    @Override
    public String example() {
        return "lowrank:states=200,actions=4,rank=8,seed=1";
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int actions = parameters.count("actions");
        int rank = parameters.count("rank");
        long seed = parameters.seed();
        if (rank > states) {
            throw new IllegalArgumentException("lowrank: 'rank' cannot pass the " + states + " states");
        }
        double bytes = states * (actions * (16.0 * rank + 32) + 24.0 * rank + 256);
        new MemoryBudget(options.memoryLimit()).require(bytes);
        Memory.requireHeap("The model", bytes);
        RandomStream shared = new RandomStream(seed, "lowrank templates", 0);
        double[] theta = DoubleStream.generate(shared::nextDouble).limit(rank).toArray();
        double[][][] templates = new double[rank][actions][];
        for (double[][] cluster : templates) {
            Arrays.setAll(cluster, _ -> Draws.dirichlet(rank, CONCENTRATION, shared));
        }
        double[][][] phi = new double[states][actions][];
        double[][] nu = new double[rank][states];
        Patience patience = new Patience();
        for (int state = 0; state < states; state++) {
            patience.check();
            RandomStream random = new RandomStream(seed, "lowrank", state);
            nu[state % rank][state] = 1 - random.nextDouble();
            for (int action = 0; action < actions; action++) {
                double[] own = Draws.dirichlet(rank, CONCENTRATION, random);
                double[] template = templates[state % rank][action];
                Arrays.setAll(own, k -> TEMPLATE_SHARE * template[k] + (1 - TEMPLATE_SHARE) * own[k]);
                phi[state][action] = own;
            }
            options.progress().onProgress("Generating", (double) state / states);
        }
        for (double[] emissions : nu) {
            double sum = Arrays.stream(emissions).sum();
            Arrays.setAll(emissions, next -> emissions[next] / sum);
        }
        return LinearMdp.of(phi, nu, theta);
    }
}
