package org.bellvec.linear;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bellvec.catalog.Catalog;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Agents;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.planning.ActionValues;

/** Shorthands for this module's tests. */
final class Runs {
    static final String LOW_RANK = "lowrank:states=200,actions=4,rank=8";
    static final String MIXTURE = "mixture:states=20,actions=3,models=4";

    private Runs() {}

    static Task task(Environment world, int horizon, long episodes, long seed) {
        return Task.of(world, horizon, episodes)
                .withOptions(RunOptions.defaults().withSeed(seed).withThreads(1).withRegret(RunOptions.Regret.GAPS));
    }

    /** Mean regret after 2,000 and 8,000 episodes of ten steps. */
    static double[] regrets(String model, String agent, int seeds) {
        double[] means = new double[2];
        for (int seed = 1; seed <= seeds; seed++) {
            Task task = task(Catalog.create(model + ",seed=" + seed), 10, 8000, seed);
            Runner runner = Runner.of(task, Agents.create(agent, task));
            means[0] += runner.play(2000).result().regret().orElseThrow() / seeds;
            means[1] += runner.play(6000).result().regret().orElseThrow() / seeds;
        }
        return means;
    }

    /** Plays one episode, and returns its steps. */
    static List<FittedQ.Transition<Integer>> episode(Model model, Agent agent, int horizon, RandomGenerator random) {
        List<FittedQ.Transition<Integer>> steps = new ArrayList<>();
        Outcome outcome = new Outcome();
        int state = model.reset(random);
        agent.startEpisode(state);
        for (int step = 0; step < horizon && !outcome.done(); step++) {
            int action = agent.act(step, state);
            model.sample(step, state, action, random, outcome);
            agent.observe(step, state, action, outcome.reward(), outcome.next(), outcome.done());
            steps.add(new FittedQ.Transition<>(step, state, action, outcome.reward(), outcome.next(), outcome.done()));
            state = outcome.next();
        }
        return steps;
    }

    static double[] vector(Features features, int step, int state, int action) {
        double[] vector = new double[features.dimension()];
        features.write(step, state, action, vector);
        return vector;
    }

    static TypedFeatures<Integer> typed(Features features) {
        return new TypedFeatures<>() {
            @Override
            public int dimension() {
                return features.dimension();
            }

            @Override
            public void write(int step, Integer state, int action, double[] out) {
                features.write(step, state, action, out);
            }
        };
    }

    static double best(ActionValues f, Model model, int step, int state) {
        return IntStream.range(0, model.actionCount(step, state))
                .mapToDouble(slot -> f.q(step, state, model.action(step, state, slot)))
                .max()
                .orElse(0);
    }
}
