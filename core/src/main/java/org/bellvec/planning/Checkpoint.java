package org.bellvec.planning;

import java.nio.DoubleBuffer;

/**
 * Where a solve had got to. A store keeps its parts exactly, and need not know what they mean.
 *
 * @param problem names the criterion and fingerprints the model, so that no other solve resumes from it
 * @param step the step that the values belong to; 0 without a horizon
 * @param error the rounding error that they carry
 * @param values one for each state. In {@link CheckpointStore#save} it is a view, which is valid during the call.
 */
public record Checkpoint(String problem, int step, double error, DoubleBuffer values) {}
