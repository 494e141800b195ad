package org.bellvec.linear;

import java.util.Map;
import org.bellvec.learning.Agent;
import org.bellvec.learning.Task;
import org.bellvec.linear.lsvi.Exploration;
import org.bellvec.linear.lsvi.NumberedLsvi;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.InverseCholesky;
import org.bellvec.model.Features;
import org.bellvec.model.Policy;
import org.bellvec.runtime.RandomStream;
import org.bellvec.simd.LinearQ;
import org.bellvec.tabular.UnitScale;

/**
 * Randomised least-squares value iteration (Osband, Van Roy and Wen, "Generalization and exploration via randomized value
 * functions", 2016). For h = H..1 it regresses r + V(s′) on φ, and draws the weights from N(w, σ²Σ⁻¹). Unlike the paper, it
 * clips V to the returns that are possible. Its costs and checks are those of {@link LsviUcb}. Not thread-safe.
 */
public final class Rlsvi implements Agent {
    private final NumberedLsvi numbered;

    private Rlsvi(NumberedLsvi numbered) {
        this.numbered = numbered;
    }

    /**
     * An agent that has seen nothing.
     *
     * @throws org.bellvec.common.MemoryLimitException if its 2H matrices of d² entries cannot fit
     */
    public static Rlsvi of(Task task, Features features, RlsviOptions options) {
        Gram.requireFits(features.dimension(), task.horizon());
        UnitScale scale = NumberedLsvi.scale(task, options.cap);
        RandomStream random = new RandomStream(task.options().seed(), "rlsvi", 0);
        return new Rlsvi(new NumberedLsvi(task, features, scale, new Noise(options, scale, random), false));
    }

    private static final class Noise implements Exploration {
        // These were tuned: shares of the range of the targets, and of the highest value.
        private static final double OF_RANGE = 0.5;
        private static final double OF_CAP = 0.1;

        private final RlsviOptions options;
        private final UnitScale scale;
        private final RandomStream random;

        Noise(RlsviOptions options, UnitScale scale, RandomStream random) {
            this.options = options;
            this.scale = scale;
            this.random = random;
        }

        @Override
        public double lambda() {
            return options.lambda;
        }

        @Override
        public boolean hasBonus() {
            return false;
        }

        @Override
        public void apply(int step, long episodes, double range, InverseCholesky gram, LinearQ q) {
            double sigma = options.sigma.isPresent()
                    ? options.sigma.getAsDouble() / scale.width()
                    : Math.max(OF_RANGE * range, OF_CAP * Math.max(q.cap(), scale.cap(step) * Math.min(1, range)));
            double[] draw = gram.draw(random);
            for (int k = 0; k < draw.length; k++) {
                q.weights()[k] += options.scale * sigma * draw[k];
            }
        }
    }

    @Override
    public void startEpisode(int state) {
        numbered.lsvi.startEpisode();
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

    /** As {@link LsviUcb#diagnostics}, without a bound. */
    @Override
    public Map<String, Double> diagnostics() {
        return numbered.lsvi.diagnostics();
    }
}
