package org.bellvec.linear;

import java.util.List;
import java.util.OptionalDouble;
import org.bellvec.common.Kernels;
import org.bellvec.linear.lsvi.Lsvi;
import org.bellvec.linear.lsvi.TypedLsvi;
import org.bellvec.model.RewardRange;
import org.bellvec.runtime.Interrupted;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.UnitScale;

/**
 * Fitted Q-iteration: LSVI without a bonus, on a log of transitions. Each step is fitted to its own, in O(nAd²) for n of
 * them, and values are clipped to what the logged rewards allow. It maximises. Not thread-safe. See Ernst, Geurts and Wehenkel (2005).
 *
 * @param <S> the type of the states; {@code Integer} for numbered ones
 */
public final class FittedQ<S> {
    /**
     * A logged step.
     *
     * @param <S> the type of the states
     * @param step its place in the episode, from 0
     * @param state where the action was taken
     * @param action the action
     * @param reward what it paid
     * @param next where it led
     * @param done whether the episode really ended there
     */
    public record Transition<S>(int step, S state, int action, double reward, S next, boolean done) {}

    /**
     * Tells which actions a state has.
     *
     * @param <S> the type of the states
     */
    @FunctionalInterface
    public interface Availability<S> {
        /** Whether the state has the action. */
        boolean allows(int step, S state, int action);
    }

    private final TypedLsvi<S> typed;

    private FittedQ(TypedLsvi<S> typed) {
        this.typed = typed;
    }

    /** Fits a log in which every state has every action. */
    public static <S> FittedQ<S> of(
            List<Transition<S>> log, int horizon, int actions, TypedFeatures<S> features, double lambda) {
        return of(log, horizon, actions, features, lambda, (_, _, _) -> true);
    }

    /** Fits a log in which states have their own actions. */
    public static <S> FittedQ<S> of(
            List<Transition<S>> log,
            int horizon,
            int actions,
            TypedFeatures<S> features,
            double lambda,
            Availability<S> availability) {
        Require.count("horizon", horizon);
        Require.count("number of logged transitions", log.size());
        var rewards = log.stream().mapToDouble(Transition::reward).summaryStatistics();
        UnitScale scale = new UnitScale(
                RewardRange.of(Math.min(0, rewards.getMin()), Math.max(0, rewards.getMax())),
                true,
                horizon,
                false,
                OptionalDouble.empty());
        LsviTuning tuning = new LsviTuning(
                LsviUcbOptions.practical().withScale(0).withLambda(lambda), features.dimension(), horizon, 1, scale);
        Lsvi lsvi = new Lsvi(features.dimension(), horizon, scale, tuning, true, Kernels.AUTO);
        TypedLsvi<S> typed = new TypedLsvi<>(lsvi, horizon, features, actions, availability);
        for (Transition<S> taken : log) {
            Interrupted.check();
            typed.learn(taken.step(), taken.state(), taken.action(), taken.reward(), taken.next(), taken.done());
        }
        lsvi.plan();
        return new FittedQ<>(typed);
    }

    /** The fitted value of an action. */
    public double q(int step, S state, int action) {
        return typed.q(step, state, action);
    }

    /** The action with the highest fitted value, the lowest on a tie. */
    public int action(int step, S state) {
        return typed.act(step, state);
    }
}
