package org.bellvec.linear;

import org.bellvec.learning.TypedAgent;
import org.bellvec.linear.control.FittedQIteration;
import org.bellvec.linear.control.Lspi;
import org.bellvec.linear.control.StationaryLsviUcb;
import org.bellvec.linear.control.StationaryRlsvi;
import org.bellvec.model.TypedEnvironment;

/**
 * Agents for a world whose rules are the same at every step. They maximise, with Q(s,a) = ⟨w(a), φ(s)⟩ and one regression for
 * all steps, so nothing grows with the horizon. They are not thread-safe.
 */
public final class ControlAgents {
    private ControlAgents() {}

    /** Randomised least-squares value iteration, which explores by noise in its weights. */
    public static <S> TypedAgent<S> rlsvi(TypedEnvironment<S> world, FeatureMap<S> features, ControlOptions options) {
        return new StationaryRlsvi<>(world, features, options.settings);
    }

    /** Least-squares policy iteration, which explores by random actions. */
    public static <S> TypedAgent<S> lspi(TypedEnvironment<S> world, FeatureMap<S> features, ControlOptions options) {
        return new Lspi<>(world, features, options.settings);
    }

    /** Fitted Q-iteration, which explores by random actions. */
    public static <S> TypedAgent<S> fittedQ(TypedEnvironment<S> world, FeatureMap<S> features, ControlOptions options) {
        return new FittedQIteration<>(world, features, options.settings);
    }

    /** LSVI-UCB, which explores by a bonus. It holds 16d² bytes for each action, even where the features are sparse. */
    public static <S> TypedAgent<S> lsviUcb(TypedEnvironment<S> world, FeatureMap<S> features, ControlOptions options) {
        return new StationaryLsviUcb<>(world, features, options.settings);
    }
}
