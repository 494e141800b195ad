package org.bellvec.tabular;

import java.util.function.Supplier;
import org.bellvec.common.Kernels;
import org.bellvec.model.Model;
import org.bellvec.planning.Criterion;
import org.bellvec.planning.Planner;
import org.bellvec.planning.Solution;
import org.bellvec.planning.SolveOptions;
import org.bellvec.planning.Status;
import org.bellvec.runtime.Interrupted;

/** Finishes a small solve whose partial result would be of little use, and leaves the interrupt for the caller to see. */
public final class Uninterrupted {
    /** In transitions read, which the kernels do in a fraction of a second. */
    private static final double WORTH_FINISHING = 1 << 27;

    /** What a sweep costs however small the model is. */
    private static final double SWEEP = 256;

    /** About what an infinite criterion takes at most, before it turns to elimination. */
    private static final int SWEEPS = 2000;

    private Uninterrupted() {}

    /**
     * On the calling thread alone, for an agent, or for a call that takes no options.
     *
     * @throws Interrupted if the solve is too large to finish
     */
    public static Solution solve(Model model, Criterion criterion, Kernels kernels) {
        SolveOptions options = SolveOptions.defaults().withThreads(1).withKernels(kernels);
        return whole(ifSmall(model, criterion, () -> Planner.solve(model, criterion, options)));
    }

    /** A large solve gives its result so far. */
    public static Solution ifSmall(Model model, Criterion criterion, Supplier<Solution> planner) {
        boolean interrupted = false;
        Solution solution = planner.get();
        while (solution.status() == Status.INTERRUPTED && isSmall(model, criterion)) {
            interrupted |= Thread.interrupted();
            solution = planner.get();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return solution;
    }

    /** Throws {@link Interrupted} in place of a result so far. */
    public static Solution whole(Solution solution) {
        if (solution.status() == Status.INTERRUPTED) {
            throw new Interrupted();
        }
        return solution;
    }

    private static boolean isSmall(Model model, Criterion criterion) {
        double sweep =
                SWEEP + (double) model.summary().transitions() / model.steps().orElse(1);
        return sweep * criterion.horizon().orElse(SWEEPS) <= WORTH_FINISHING;
    }
}
