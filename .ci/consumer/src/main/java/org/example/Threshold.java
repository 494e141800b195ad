package org.example;

import java.util.List;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Agent;
import org.bellvec.learning.AgentProvider;
import org.bellvec.learning.Task;
import org.bellvec.model.Policy;

/** An agent that serves fast from some number of jobs on, and learns nothing. */
public record Threshold(int jobs) implements Agent {
    @Override
    public int act(int step, int state) {
        return state >= jobs ? 1 : 0;
    }

    @Override
    public void observe(int step, int state, int action, double reward, int next, boolean done) {}

    @Override
    public Policy policy() {
        return this::act;
    }

    /** Makes {@code threshold:jobs=N} a name like any other agent's. */
    public static final class Provider implements AgentProvider {
        @Override
        public String name() {
            return "threshold";
        }

        @Override
        public List<String> keys() {
            return List.of("jobs");
        }

        @Override
        public Agent create(Parameters parameters, Task task) {
            return new Threshold(parameters.count("jobs"));
        }
    }
}
