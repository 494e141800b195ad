package org.bellvec.linear.provider;

import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;
import org.bellvec.linear.MixtureMdp;

/** Finds the mixture that gives an agent its class when the task names no candidates. */
final class Mixtures {
    private Mixtures() {}

    static MixtureMdp of(Task task, Parameters agent) {
        return task.environment()
                .unwrap(MixtureMdp.class)
                .orElseThrow(() -> new IllegalArgumentException(agent.name()
                        + " needs a mixture model, or candidate models: --candidate FILE, or Task.withCandidates"));
    }
}
