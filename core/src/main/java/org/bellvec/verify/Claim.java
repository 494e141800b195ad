package org.bellvec.verify;

import org.bellvec.model.Policy;

/**
 * An answer, in the user's own sign.
 *
 * @param steps how many have values. A policy that was found may cover only those.
 * @param isOptimal whether the values are said to be the optimal ones too, and not only the policy's
 * @param policyLoss if so, how far the policy's values may be from those
 */
public record Claim(
        Values values,
        int steps,
        double startValue,
        double errorBound,
        Policy policy,
        boolean isOptimal,
        double policyLoss) {
    @FunctionalInterface
    public interface Values {
        double at(int step, int state);
    }
}
