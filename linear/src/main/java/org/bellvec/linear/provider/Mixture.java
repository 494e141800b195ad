package org.bellvec.linear.provider;

import java.util.List;
import java.util.stream.Stream;
import org.bellvec.catalog.Catalog;
import org.bellvec.catalog.ModelProvider;
import org.bellvec.common.Parameters;
import org.bellvec.linear.MixtureMdp;
import org.bellvec.model.Model;
import org.bellvec.model.ModelOptions;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.RandomStream;

/** Garnet bases with three successors a row, mixed with weights from a flat Dirichlet distribution. */
public final class Mixture implements ModelProvider {
    private static final int BRANCHING = 3;

    @Override
    public String name() {
        return "mixture";
    }

    @Override
    public List<String> keys() {
        return List.of("states", "actions", "models", "seed");
    }

    @Override
    public String example() {
        return "mixture:states=20,actions=3,models=4,seed=1";
    }

    @Override
    public Model create(Parameters parameters, ModelOptions options) {
        int states = parameters.count("states");
        int actions = parameters.count("actions");
        int models = parameters.count("models");
        new MemoryBudget(options.memoryLimit()).require(models * (4096 + (12.0 * BRANCHING + 8) * states * actions));
        RandomStream random = new RandomStream(parameters.seed(), "mixture", 0);
        String garnet = "garnet:states=" + states + ",actions=" + actions + ",branching=" + Math.min(BRANCHING, states)
                + ",seed=";
        List<Model> bases = Stream.generate(() -> Catalog.create(garnet + random.nextLong(), options))
                .limit(models)
                .toList();
        return MixtureMdp.of(bases, Draws.dirichlet(models, 1, random));
    }
}
