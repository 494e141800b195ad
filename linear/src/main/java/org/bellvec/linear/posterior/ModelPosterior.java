package org.bellvec.linear.posterior;

import java.util.Map;
import java.util.random.RandomGenerator;
import org.bellvec.learning.Task;
import org.bellvec.model.Model;
import org.bellvec.model.Policy;
import org.bellvec.planning.Solution;
import org.bellvec.tabular.Uninterrupted;

/** A distribution over models that follows the data. */
public interface ModelPosterior {
    /** Adds a step. One at step 0 also counts its state as a start. */
    void add(int step, int state, int action, double reward, int next, boolean ended);

    /** The optimal policy of a drawn model. */
    Policy draw(RandomGenerator random);

    double[] weights();

    Map<String, Double> diagnostics();

    /** Plans on the calling thread, and in full even if that is interrupted: the agent needs a whole policy. */
    static Solution plan(Model model, Task task) {
        return Uninterrupted.solve(model, task.criterion(), task.options().kernels());
    }
}
