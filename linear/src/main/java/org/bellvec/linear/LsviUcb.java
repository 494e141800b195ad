package org.bellvec.linear;

import java.util.Map;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.linear.lsvi.Lsvi;
import org.bellvec.linear.lsvi.NumberedLsvi;
import org.bellvec.model.Features;
import org.bellvec.model.Policy;
import org.bellvec.planning.ActionValues;
import org.bellvec.tabular.UnitScale;

/**
 * LSVI-UCB on numbered states (Jin, Yang, Wang and Jordan, "Provably efficient reinforcement learning with linear function
 * approximation", 2020): optimistic least-squares value iteration. At H = 1 it is LinUCB, with an intercept if the rewards' range does not hold 0.
 *
 * <p>An episode costs O(H(d² + nAd)) and allocates nothing, where n counts the distinct states reached so far. So the cost
 * stops growing on a small model, and S itself may be huge. Features of the wrong length, or not finite, are refused with
 * their state and action, and leave the agent as it was. Not thread-safe.
 */
public final class LsviUcb implements Agent, ActionValues {
    private final NumberedLsvi numbered;
    private final Lsvi lsvi;

    private LsviUcb(Task task, Features features, LsviUcbOptions options) {
        UnitScale scale = NumberedLsvi.scale(task, options.cap);
        LsviTuning tuning = new LsviTuning(options, features.dimension(), task.horizon(), task.episodes(), scale);
        numbered = new NumberedLsvi(task, features, scale, tuning, options.lazy);
        lsvi = numbered.lsvi;
    }

    /**
     * An agent that has seen nothing.
     *
     * @throws org.bellvec.common.MemoryLimitException if its 2H matrices of d² entries cannot fit
     */
    public static LsviUcb of(Task task, Features features, LsviUcbOptions options) {
        return new LsviUcb(task, features, options);
    }

    @Override
    public void startEpisode(int state) {
        lsvi.startEpisode();
    }

    @Override
    public int act(int step, int state) {
        return numbered.action(step, state);
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {
        numbered.observe(step, state, action, reward, next, done);
    }

    @Override
    public Policy policy() {
        return numbered;
    }

    /** The optimistic, clipped value f(s,a). Ask just after {@link #startEpisode}, before the bonuses move on. */
    @Override
    public double q(int step, int state, int action) {
        return lsvi.value(step, numbered.read(step, state, action));
    }

    /** β√(φᵀΣ⁻¹φ), in the units of the rewards. */
    public double bonus(int step, int state, int action) {
        return lsvi.bonus(step, numbered.read(step, state, action));
    }

    /**
     * The {@code ellipticalPotential} and its bound, the {@code effectiveDimension} 2 ln det(Σ/λ), both averaged over the
     * steps; the number of {@code plans}; and under the theory preset, the {@code regretBound} so far.
     */
    @Override
    public Map<String, Double> diagnostics() {
        return lsvi.diagnostics();
    }
}
