package org.bellvec.linear.control;

import java.util.Objects;
import java.util.OptionalDouble;
import org.bellvec.common.Kernels;
import org.bellvec.linear.ControlOptions;
import org.bellvec.runtime.Require;

/** What {@link ControlOptions} say. Without a λ, each agent takes its own. */
public record ControlSettings(
        double discount,
        OptionalDouble lambda,
        double scale,
        double retention,
        int sweeps,
        long seed,
        Kernels kernels) {
    public ControlSettings {
        if (!(discount >= 0 && discount < 1)) {
            throw new IllegalArgumentException("The discount must be at least 0 and below 1, not " + discount);
        }
        Require.nonNegative("scale", scale);
        Require.positive("retention", retention);
        Require.count("number of sweeps", sweeps);
        Objects.requireNonNull(kernels, "kernels");
    }

    ControlSettings withDefaultLambda(double own) {
        return new ControlSettings(
                discount, OptionalDouble.of(lambda.orElse(own)), scale, retention, sweeps, seed, kernels);
    }
}
