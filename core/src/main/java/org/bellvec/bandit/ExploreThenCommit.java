package org.bellvec.bandit;

import java.util.List;
import org.bellvec.agents.NamedProvider;
import org.bellvec.common.Parameters;
import org.bellvec.learning.Task;

/** Pulls the arms in turn, a fixed number of times each, and then only the one with the best mean. See Lattimore and Szepesvári (2020), chapter 6. */
public final class ExploreThenCommit extends IndexAgent {
    /** Registers the agent. */
    public static final class Provider extends NamedProvider {
        public Provider() {
            super("explore-then-commit", ExploreThenCommit::new, "pulls");
        }

        @Override
        protected List<String> tuningModels() {
            return List.of("bandit");
        }
    }

    /** Times (T/A)^(2/3)·(ln T)^(1/3), the order that is best in the worst case. It was tuned. */
    private static final double TUNED_FACTOR = 0.6;

    /** Above any mean, and small enough that subtracting a count is exact. */
    private static final double EXPLORING = 0x1p52;

    private final int pullsEach;

    private ExploreThenCommit(Parameters parameters, Task task) {
        super(parameters, task);
        double budgetEach = (double) task.episodes() / world.states() / world.actions();
        double sigmas = 2 * scale.sigma(1);
        double order = StrictMath.pow(sigmas * budgetEach, 2.0 / 3)
                * StrictMath.cbrt(StrictMath.log1p((double) task.episodes()));
        pullsEach = parameters.count("pulls", (int) Math.ceil(TUNED_FACTOR * order));
    }

    @Override
    double index(double pulls, double sum, double rounds) {
        return counts(pulls) ? EXPLORING - pulls : sum / pulls;
    }

    @Override
    boolean counts(double pulls) {
        return pulls < pullsEach;
    }
}
