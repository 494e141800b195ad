package org.bellvec.linear;

import java.util.OptionalDouble;
import org.bellvec.common.Kernels;
import org.bellvec.linear.control.ControlSettings;
import org.bellvec.runtime.Require;

/** The settings of {@link ControlAgents}. Immutable: each {@code with} method returns a changed copy. */
public final class ControlOptions {
    final ControlSettings settings;

    private ControlOptions(ControlSettings settings) {
        this.settings = settings;
    }

    /** The tuned settings, with seed 1 and the automatic kernels. */
    public static ControlOptions defaults() {
        return new ControlOptions(new ControlSettings(0.99, OptionalDouble.empty(), 1, 3, 2, 1, Kernels.AUTO));
    }

    /** The γ that the agent plans with, in place of a horizon. Returns are still reported without it. */
    public ControlOptions withDiscount(double discount) {
        return new ControlOptions(new ControlSettings(
                discount,
                settings.lambda(),
                settings.scale(),
                settings.retention(),
                settings.sweeps(),
                settings.seed(),
                settings.kernels()));
    }

    /** The ridge penalty. The default is 0.01, and 0.1 for LSPI. */
    public ControlOptions withLambda(double lambda) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                OptionalDouble.of(Require.positive("lambda", lambda)),
                settings.scale(),
                settings.retention(),
                settings.sweeps(),
                settings.seed(),
                settings.kernels()));
    }

    /** Multiplies the agent's exploration: its noise, its bonus, or its share of random actions. */
    public ControlOptions withScale(double scale) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                settings.lambda(),
                scale,
                settings.retention(),
                settings.sweeps(),
                settings.seed(),
                settings.kernels()));
    }

    /** A transition is kept with this times its leverage φᵀΣ⁻¹φ as the probability. More is slower, and less noisy. */
    public ControlOptions withRetention(double retention) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                settings.lambda(),
                settings.scale(),
                retention,
                settings.sweeps(),
                settings.seed(),
                settings.kernels()));
    }

    /** The passes of value iteration before each episode, or for LSPI the most improvements in a plan. */
    public ControlOptions withSweeps(int sweeps) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                settings.lambda(),
                settings.scale(),
                settings.retention(),
                sweeps,
                settings.seed(),
                settings.kernels()));
    }

    /** The seed of the agent's own draws. */
    public ControlOptions withSeed(long seed) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                settings.lambda(),
                settings.scale(),
                settings.retention(),
                settings.sweeps(),
                seed,
                settings.kernels()));
    }

    /** Sets the kernels. No result depends on them. */
    public ControlOptions withKernels(Kernels kernels) {
        return new ControlOptions(new ControlSettings(
                settings.discount(),
                settings.lambda(),
                settings.scale(),
                settings.retention(),
                settings.sweeps(),
                settings.seed(),
                kernels));
    }
}
