package org.bellvec.planning.simulation;

import java.util.concurrent.CancellationException;
import org.bellvec.model.Model;
import org.bellvec.model.Outcome;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.planning.Simulation;
import org.bellvec.planning.recipe.Query;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Draws;
import org.bellvec.runtime.RandomStream;
import org.jspecify.annotations.Nullable;

/**
 * Plays episodes in continuous time by the direct method of Gillespie (1977): wait an exponential time at the state's total rate,
 * and then draw an event by its share of that. The uniform rate plays no part in the cost. It serves one thread.
 */
public final class Gillespie {
    /**
     * What an episode came to.
     *
     * @param earned its return
     * @param smoothed the same with lump sums paid as their mean per unit of time. It has the same expectation, and is bounded.
     * @param isCut whether it was still running when the time was up
     */
    public record Episode(double earned, double smoothed, long events, boolean isCut) {}

    private final Model model;
    private final Query criterion;
    private final Policy policy;
    private final double duration;
    private final long key;
    private final Thread caller;
    private final JumpChain chain;
    private final RandomStream random = new RandomStream(0, "", 0);
    private final Outcome outcome = new Outcome();

    public Gillespie(Model model, Query criterion, Policy policy, double duration, long seed, Thread caller) {
        this.model = model;
        this.criterion = criterion;
        this.policy = policy;
        this.duration = duration;
        this.caller = caller;
        key = RandomStream.key(seed, "simulation", 0);
        chain = new JumpChain(model, policy);
    }

    /** Plays the episode of this number, from a random stream of its own. */
    public Episode play(int episode, Simulation.@Nullable EventVisitor visitor) {
        random.restart(key, episode);
        int state = model.reset(random);
        double discountRate = criterion.discountRate();
        // A stiff model's short stays are below the rounding of a plain clock.
        CompensatedSum clock = new CompensatedSum();
        double weight = 1;
        double earned = 0;
        double smoothed = 0;
        long events = 0;
        boolean done = endsIn(state);
        while (!done) {
            if (caller.isInterrupted()) {
                throw new CancellationException("Interrupted during the simulation");
            }
            JumpChain.Row row = chain.row(state);
            double left = Math.max(0, duration - clock.plain() - clock.lost());
            double stay = row.rate == 0 ? left : Math.min(left, Draws.exponential(random) / row.rate);
            double decay = discountRate == 0 ? 0 : -StrictMath.expm1(-discountRate * stay);
            double counted = discountRate == 0 ? stay : weight * (decay / discountRate);
            earned += counted * row.rewardRate;
            smoothed += counted * row.meanRewardRate;
            if (stay == left) {
                if (visitor != null) {
                    outcome.set(state, stay * row.rewardRate, false);
                    visitor.visit(events, duration, state, policy.action(0, state), outcome);
                }
                break;
            }
            clock.add(stay);
            weight -= weight * decay;
            JumpChain.Event event = row.pick(random.nextDouble());
            earned += weight * event.lumpSum();
            if (visitor != null) {
                outcome.set(event.next(), stay * row.rewardRate + event.lumpSum(), event.ends());
                visitor.visit(events, clock.value(), state, event.action(), outcome);
            }
            events++;
            state = event.next();
            done = event.ends() || endsIn(state);
        }
        return new Episode(returnOf(earned, state), returnOf(smoothed, state), events, !done);
    }

    private boolean endsIn(int state) {
        return criterion.stopsIn(state) || model.actionCount(0, state) == 0;
    }

    private double returnOf(double sum, int lastState) {
        double value = switch (criterion.kind()) {
            case SUM, TOTAL, UNTIL -> sum;
            case REACH -> criterion.isTarget(lastState) ? 1 : 0;
            case AVERAGE -> sum / duration;
        };
        if (!(Math.abs(value) <= 2 * Rounding.LARGEST_VALUE)) {
            throw new IllegalArgumentException("An episode's lump sums have passed 1e300. Scale the rewards down");
        }
        return value;
    }
}
