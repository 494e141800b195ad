package org.bellvec.cli.learn;

import java.util.List;
import org.bellvec.cli.LiveWorld;
import org.bellvec.cli.report.Report;
import org.bellvec.learning.Agents;
import org.bellvec.learning.Curve;
import org.bellvec.learning.RunOptions;
import org.bellvec.learning.RunResult;
import org.bellvec.learning.Runner;
import org.bellvec.learning.Task;
import org.bellvec.model.Environment;

/** What {@code learn} does in a {@link LiveWorld} with numbered states. It has no model, and so no regret. */
final class LiveLearning {
    private static final List<String> OPTIONS = List.of(
            "--agent",
            "--horizon",
            "--episodes",
            "--seed",
            "--minimize",
            "--out",
            "--plot",
            "--json",
            "--threads",
            "--kernels");

    private LiveLearning() {}

    static Curve learn(LearnCommand command, Environment world, RunOptions options, Report report) {
        command.refuseOptionsBut(OPTIONS, "is not for an environment that is played step by step");
        LearningArguments learning = command.learning;
        long episodes = learning.episodes();
        int horizon = learning.criterion().horizon().orElseThrow();
        Task task = Task.of(world, horizon, episodes).withOptions(options);
        task = learning.minimize ? task.minimized() : task;
        RunResult result = Runner.run(task, Agents.create(command.agent, task));
        report.field("model", command.modelName)
                .field("states", world.states())
                .field("actions", world.actions())
                .field("agent", command.agent)
                .field("seed", options.seed())
                .field("episodes", result.episodes())
                .field("regret", null)
                .field("totalReward", result.totalReward())
                .field("diagnostics", result.diagnostics());
        command.exchange.keep(arrays -> arrays.addPolicy(world, result.policy(), horizon));
        return result.curve();
    }
}
