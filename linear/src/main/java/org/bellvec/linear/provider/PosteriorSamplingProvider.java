package org.bellvec.linear.provider;

import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.bellvec.agents.NamedProvider;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.linear.PosteriorSampling;
import org.bellvec.linear.PosteriorSamplingOptions;
import org.bellvec.model.Model;

/** Posterior sampling over the task's candidates or their mixtures, or else over the bases of a mixture model. */
public final class PosteriorSamplingProvider extends NamedProvider {
    private enum Shape {
        FINITE,
        MIXTURE
    }

    public PosteriorSamplingProvider() {
        super("posterior-sampling", PosteriorSamplingProvider::make, "class", "lambda", "eta", "reward-eta", "prior");
    }

    private static Agent make(Parameters parameters, Task task) {
        boolean given = !task.candidates().isEmpty();
        List<Model> models =
                given ? task.candidates() : Mixtures.of(task, parameters).bases();
        PosteriorSamplingOptions options =
                PosteriorSamplingOptions.defaults().withTransitionWeight(parameters.number("eta", 1));
        options = parameters.has("lambda") ? options.withOptimism(parameters.number("lambda", 0)) : options;
        options = parameters.has("reward-eta") ? options.withRewardWeight(parameters.number("reward-eta", 0)) : options;
        if (parameters.has("prior")) {
            double[] prior = parameters.numbers("prior");
            options = options.withPrior(
                    prior.length == 1
                            ? DoubleStream.generate(() -> prior[0])
                                    .limit(models.size())
                                    .toArray()
                            : prior);
        }
        return parameters.choice("class", given ? Shape.FINITE : Shape.MIXTURE) == Shape.FINITE
                ? PosteriorSampling.finite(task, models, options)
                : PosteriorSampling.mixture(task, models, options);
    }

    @Override
    public Optional<String> knowledgeOf(Task task) {
        return Optional.of(
                task.candidates().isEmpty()
                        ? "the mixture's base models"
                        : task.candidates().size() + " candidate models");
    }

    @Override
    protected List<String> tuningModels() {
        return List.of("mixture");
    }
}
