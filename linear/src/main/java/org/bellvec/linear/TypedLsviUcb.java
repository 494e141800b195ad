package org.bellvec.linear;

import java.util.Map;
import org.bellvec.common.Kernels;
import org.bellvec.learning.TypedAgent;
import org.bellvec.linear.lsvi.Lsvi;
import org.bellvec.linear.lsvi.TypedLsvi;
import org.bellvec.model.RewardRange;
import org.bellvec.model.TypedEnvironment;
import org.bellvec.runtime.Require;
import org.bellvec.tabular.Steps;
import org.bellvec.tabular.UnitScale;

/**
 * {@link LsviUcb} on states of your own type, continuous ones included. It keeps each distinct state that it reaches, so
 * episode t costs O(H(d² + tAd)), or O(HAd²) between plans with {@link LsviUcbOptions#withLazyReplanning}. Not thread-safe.
 *
 * @param <S> the type of the states
 */
public final class TypedLsviUcb<S> implements TypedAgent<S> {
    private final RewardRange range;
    private final TypedLsvi<S> typed;

    private TypedLsviUcb(RewardRange range, TypedLsvi<S> typed) {
        this.range = range;
        this.typed = typed;
    }

    /**
     * An agent that has seen nothing, and maximises.
     *
     * @param episodes the planned number, which only the theory preset uses
     */
    public static <S> TypedLsviUcb<S> of(
            TypedEnvironment<S> world, int horizon, long episodes, TypedFeatures<S> features, LsviUcbOptions options) {
        Require.count("horizon", horizon);
        UnitScale scale = new UnitScale(world.rewardRange(), true, horizon, false, options.cap);
        LsviTuning tuning = new LsviTuning(
                options, features.dimension(), horizon, Require.count("number of episodes", episodes), scale);
        Lsvi lsvi = new Lsvi(features.dimension(), horizon, scale, tuning, options.lazy, Kernels.AUTO);
        return new TypedLsviUcb<>(
                world.rewardRange(), new TypedLsvi<>(lsvi, horizon, features, world.actions(), world::allows));
    }

    @Override
    public void startEpisode(S state) {
        typed.lsvi.startEpisode();
    }

    @Override
    public int act(int step, S state) {
        return typed.act(step, state);
    }

    @Override
    public void observe(int step, S state, int action, double reward, S next, boolean done) {
        String fault = Steps.rewardFault(range, reward);
        if (fault != null) {
            throw new IllegalArgumentException("At step " + step + ", " + fault);
        }
        typed.learn(step, state, action, reward, next, done);
    }

    /** As {@link LsviUcb#q}. */
    public double q(int step, S state, int action) {
        return typed.q(step, state, action);
    }

    /** As {@link LsviUcb#diagnostics}. */
    @Override
    public Map<String, Double> diagnostics() {
        return typed.lsvi.diagnostics();
    }
}
