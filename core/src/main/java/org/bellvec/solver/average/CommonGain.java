package org.bellvec.solver.average;

import java.util.Optional;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;

/**
 * Relative value iteration on a whole model, with no look at its graph. An {@link OdoniBound} holds for every state's gain in any
 * model, so where it closes fast, as it does if the chains mix well, the end components need not be found.
 */
public final class CommonGain {
    /** It gives up when this many sweeps have not halved the bound. */
    private static final int WINDOW = 12;

    private CommonGain() {}

    /** Empty if the sweeps are slow. They start from the relative values, which are padded, and leave their own there if they succeed. */
    public static Optional<OdoniBound> find(Bellman bellman, Backup backup, double[] relative, Tolerance tolerance) {
        if (backup.facts().canEnd()) {
            return Optional.empty();
        }
        return bellman.resources()
                .meter()
                .get("relative value iteration", () -> sweep(bellman, backup, relative, tolerance));
    }

    private static Optional<OdoniBound> sweep(Bellman bellman, Backup backup, double[] relative, Tolerance tolerance) {
        Iterate iterate = new Iterate(relative.clone());
        double earlier = Double.POSITIVE_INFINITY;
        for (int sweeps = 0; !bellman.resources().interrupted(); sweeps++) {
            Change change = iterate.sweep(backup);
            double after = change.largestValue();
            OdoniBound bound = OdoniBound.of(change, 2 * backup.error(after + change.largestDelta(), after));
            bellman.shift(iterate.values(), -iterate.values()[0]);
            if (tolerance.allows(bound.error(), Math.abs(bound.middle()))) {
                System.arraycopy(iterate.values(), 0, relative, 0, relative.length);
                return Optional.of(bound);
            }
            if (sweeps % WINDOW == 0) {
                if (!(bound.error() < earlier / 2)) {
                    break;
                }
                earlier = bound.error();
            }
        }
        return Optional.empty();
    }
}
