package org.bellvec.planning;

import java.util.concurrent.CancellationException;
import org.bellvec.graph.Choices;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.runtime.Distributions;
import org.bellvec.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/** Plays a policy's episodes, each from a random stream of its own. It serves one thread. */
final class Rollout {
    /** A long episode looks for an interrupt when the step has none of these bits. */
    private static final int BETWEEN_CHECKS = 0xffff;

    private final Model model;
    private final Criterion criterion;
    private final Policy policy;
    private final int horizon;
    private final long key;
    private final Thread caller;
    private final RandomStream random = new RandomStream(0, "", 0);
    private final Outcome outcome = new Outcome();
    long steps;
    /** The episodes that were still running at the horizon. */
    long cut;

    Rollout(Model model, Criterion criterion, Policy policy, int horizon, long seed, Thread caller) {
        this.model = model;
        this.criterion = criterion;
        this.policy = policy;
        this.horizon = horizon;
        this.caller = caller;
        key = RandomStream.key(seed, "simulation", 0);
    }

    /** The episode's return under the criterion. */
    double play(int episode, Simulation.@Nullable StepVisitor visitor) {
        random.restart(key, episode);
        boolean byStep = criterion.horizon().isPresent();
        boolean hasTargets = !criterion.isDiscountedOrFinite() && !criterion.isAverage();
        boolean deterministic = policy.isDeterministic();
        double discount = criterion.discount();
        int state = model.reset(random);
        double sum = 0;
        double weight = 1;
        boolean done = hasTargets && criterion.isTarget(state);
        int step = 0;
        for (; step < horizon && !done; step++) {
            int stage = byStep ? step : 0;
            if (model.actionCount(stage, state) == 0) {
                done = true;
                break;
            }
            if ((step & BETWEEN_CHECKS) == 0 && caller.isInterrupted()) {
                throw new CancellationException("Interrupted during the simulation");
            }
            int action = deterministic ? policy.action(stage, state) : draw(stage, state);
            Choices.slot(model, stage, state, action);
            model.sample(stage, state, action, random, outcome);
            if (visitor != null) {
                visitor.visit(step, state, action, outcome);
            }
            sum += weight * outcome.reward();
            weight *= discount;
            state = outcome.next();
            done = outcome.done() || (hasTargets && criterion.isTarget(state));
        }
        steps += step;
        cut += done || (model.steps().isEmpty() && model.actionCount(0, state) == 0) ? 0 : 1;
        return switch (criterion.kind()) {
            case SUM -> done ? sum : sum + weight * criterion.terminalValue(state);
            case TOTAL, UNTIL -> sum;
            case REACH -> criterion.isTarget(state) ? 1 : 0;
            case AVERAGE -> sum / horizon;
        };
    }

    private int draw(int step, int state) {
        double point = random.nextDouble();
        double sum = 0;
        int chosen = Policy.NO_ACTION;
        int count = model.actionCount(step, state);
        for (int slot = 0; slot < count; slot++) {
            int action = model.action(step, state, slot);
            double chance = policy.probability(step, state, action);
            chosen = chance > 0 && sum <= point ? action : chosen;
            sum += chance >= 0 ? chance : Double.NaN;
        }
        if (!Distributions.sumsToOne(sum, count, Distributions.SUM_TOLERANCE)) {
            // It words the refusal.
            Choices.forEach(model, policy, step, state, (_, _, _) -> {});
        }
        return chosen;
    }
}
