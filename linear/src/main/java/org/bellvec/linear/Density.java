package org.bellvec.linear;

/** The λ, η and η̃ of a posterior's density for one task, and a prior weight for each model. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Density(double optimism, double transitionWeight, double rewardWeight, double[] prior) {}
