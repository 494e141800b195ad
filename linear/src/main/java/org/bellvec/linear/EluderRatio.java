package org.bellvec.linear;

import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.ActionValues;
import org.bellvec.planning.BellmanError;
import org.bellvec.planning.Criterion;
import org.bellvec.runtime.Require;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the eluder coefficient EC(κ) from below: how far the Bellman errors that an agent meets can outgrow those that
 * it has already seen. With fₜ its Q-function in episode t, and sums from the second episode on, the ratio is
 *
 * <p>(mean of Σₜ Σₕ E(fₜ) in episode t)² / mean of Σₜ Σₕ (κ + Σ over earlier episodes of E(fₜ)²),
 *
 * <p>with means over runs. Each episode costs a pass over all pairs and the rows visited so far. Not thread-safe.
 */
public final class EluderRatio {
    private record Visit(int step, int state, int action) {}

    private final Model model;
    private final Criterion criterion;
    private final double kappa;
    private int runs;
    private double met;
    private double seen;

    private EluderRatio(Model model, Criterion criterion, double kappa) {
        this.model = model;
        this.criterion = criterion;
        this.kappa = Require.positive("kappa", kappa);
    }

    /** For runs of a task whose environment is a model. */
    public static EluderRatio of(Task task, double kappa) {
        if (!(task.environment() instanceof Model model)) {
            throw new IllegalArgumentException("Bellman errors need a model, and the task has only an environment");
        }
        return new EluderRatio(model, task.criterion(), kappa);
    }

    /** Adds a run. Play the returned agent in place of the given one, which must follow its own Q-function. */
    public <A extends Agent & ActionValues> Agent watch(A agent) {
        runs++;
        return new Watched(agent, agent);
    }

    /** The ratio so far; NaN before any run's second episode. */
    public double ratio() {
        return met / runs * met / seen;
    }

    private final class Watched implements Agent {
        private final Agent agent;
        private final ActionValues hypothesis;
        private final Map<Visit, Long> visits = new LinkedHashMap<>();
        private @Nullable BellmanError errors;

        Watched(Agent agent, ActionValues hypothesis) {
            this.agent = agent;
            this.hypothesis = hypothesis;
        }

        @Override
        public void startEpisode(int state) {
            agent.startEpisode(state);
            if (visits.isEmpty()) {
                return;
            }
            BellmanError current = BellmanError.of(model, criterion, hypothesis);
            seen += kappa * criterion.horizon().orElseThrow();
            visits.forEach((visit, count) -> {
                double error = current.at(visit.step, visit.state, visit.action);
                seen += (double) count * error * error;
            });
            errors = current;
        }

        @Override
        public int act(int step, int state) {
            return agent.act(step, state);
        }

        @Override
        public void observe(int step, int state, int action, double reward, int next, boolean done) {
            met += errors == null ? 0 : errors.at(step, state, action);
            agent.observe(step, state, action, reward, next, done);
            visits.merge(new Visit(step, state, action), 1L, Long::sum);
        }

        @Override
        public Policy policy() {
            return agent.policy();
        }

        @Override
        public Map<String, Double> diagnostics() {
            return agent.diagnostics();
        }
    }
}
