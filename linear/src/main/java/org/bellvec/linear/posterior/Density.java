package org.bellvec.linear.posterior;

/** The λ, η and η̃ of a posterior's density for one task, and a prior weight for each model. */
@SuppressWarnings("ArrayRecordComponent")
public // Never compared.
record Density(double optimism, double transitionWeight, double rewardWeight, double[] prior) {}
