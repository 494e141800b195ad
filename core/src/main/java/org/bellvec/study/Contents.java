package org.bellvec.study;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.bellvec.backup.FactoredRows;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;
import org.bellvec.model.Features;
import org.bellvec.model.Model;
import org.bellvec.runtime.RandomStream;

/** Digests all that a task's results depend on. */
final class Contents {
    private final Digest digest = new Digest();

    private Contents() {}

    /** An environment that shows no probabilities is known by its name and sizes alone. */
    static String of(String name, Task task) {
        Contents contents = new Contents();
        Environment world = task.environment();
        if (world instanceof Model model) {
            contents.addModel(model);
        } else {
            contents.digest
                    .add(name)
                    .add(world.states())
                    .add(world.actions())
                    .add(world.rewardRange().toString());
        }
        task.candidates().forEach(contents::addModel);
        task.features().ifPresent(features -> contents.addFeatures(features, task));
        return contents.digest.finish();
    }

    private void addModel(Model model) {
        digest.add(model.states())
                .add(model.actions())
                .add(model.steps().orElse(0))
                .add(model.rewardNoise().toString());
        for (int i = 0; i < model.start().size(); i++) {
            digest.add(model.start().stateAt(i)).addReal(model.start().probabilityAt(i));
        }
        for (int step = 0; step < model.steps().orElse(1); step++) {
            addRows(model, step);
        }
    }

    /** A factored model's rows are too many to list, so each is known by its mean of fixed random values. */
    private void addRows(Model model, int step) {
        FactoredRows.Expectations probe = model.unwrap(FactoredRows.class)
                .map(rows -> rows.expectations(
                        step,
                        DoubleStream.generate(new RandomStream(0, "probe", 0)::nextDouble)
                                .limit(model.states())
                                .toArray()))
                .orElse(null);
        for (int state = 0; state < model.states(); state++) {
            for (int slot = 0; slot < model.actionCount(step, state); slot++) {
                int action = model.action(step, state, slot);
                digest.add(state).add(action);
                if (probe != null) {
                    digest.addReal(model.reward(step, state, action)).addReal(probe.of(state, action));
                } else {
                    model.forEachTransition(
                            step,
                            state,
                            action,
                            (next, probability, reward, done) -> digest.add(done ? ~next : next)
                                    .addReal(probability)
                                    .addReal(reward));
                }
            }
        }
    }

    private void addFeatures(Features features, Task task) {
        Environment world = task.environment();
        double[] vector = new double[features.dimension()];
        for (int step = 0; step < task.horizon(); step++) {
            for (int state = 0; state < world.states(); state++) {
                for (int slot = 0; slot < world.actionCount(step, state); slot++) {
                    features.write(step, state, world.action(step, state, slot), vector);
                    Arrays.stream(vector).forEach(digest::addReal);
                }
            }
        }
    }
}
