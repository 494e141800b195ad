package org.bellvec.solver.average;

import java.util.Arrays;
import java.util.BitSet;
import org.bellvec.model.Policy;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Memory;
import org.bellvec.simd.Blas;
import org.bellvec.simd.Change;
import org.bellvec.solver.bound.OdoniBound;
import org.bellvec.solver.chain.iterative.PartialEvaluation;
import org.bellvec.solver.chain.iterative.SweptChain;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.driver.Tolerance;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;
import org.bellvec.verify.Potential;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * Relative value iteration on a whole model, with no look at its graph. An {@link OdoniBound} holds for every state's gain in any
 * model that has no endings. So where it closes, the end components need not be found.
 */
public final class CommonGain implements Iteration {
    /**
     * When this many iterations have not halved the bound, it damps its sweeps, which lets periodic chains settle (Schweitzer 1971). It gives
     * up once they have also cost a search of the graph, or fewer have cost so many searches.
     */
    private static final int WINDOW = 12;

    private static final int SEARCHES = 25;

    private static final int SWEEPS_BETWEEN_PROOFS = 32;

    private final Bellman bellman;
    private final Tolerance tolerance;
    private final Iterate iterate;
    private final int[] slots;
    private final Backup backup;
    private final @Nullable PartialEvaluation evaluation;
    private final @Nullable SweptChain chain;
    private OdoniBound bound = new OdoniBound(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    private double noise;
    private double toBeat = Double.POSITIVE_INFINITY;
    private int sinceHalved;
    private double halvedAt;
    private boolean damps;

    /** For the best gain, or that of a given policy. It starts from a copy of the relative values, which are padded. */
    public CommonGain(Bellman bellman, @Nullable Policy given, double[] relative, Tolerance tolerance) {
        this.bellman = bellman;
        this.tolerance = tolerance;
        iterate = new Iterate(relative.clone());
        slots = bellman.newSlots();
        PolicyBackup following = given == null ? null : bellman.following(given);
        backup = following == null ? bellman.optimal(0, slots) : following;
        chain = following == null ? null : new SweptChain(bellman, following);
        evaluation = given == null ? new PartialEvaluation(bellman, slots) : null;
    }

    public static boolean applies(Bellman bellman) {
        return !bellman.operator(0).facts().canEnd();
    }

    @Override
    public String name() {
        return "relative value iteration";
    }

    @Override
    public Proof step() {
        Change change = iterate.sweep(backup);
        double after = change.largestValue();
        noise = 2 * backup.error(after + change.largestDelta(), after);
        bound = OdoniBound.of(change, noise);
        Blas.add(iterate.values(), -iterate.values()[0], 0, bellman.states());
        boolean slow = isSlow();
        boolean rounded = bound.error() < 2 * noise && !tolerance.allows(noise, Math.abs(bound.middle()));
        return new Proof(
                bound.error(), Math.abs(bound.middle()), slow || rounded || !(after <= Rounding.LARGEST_VALUE));
    }

    private boolean isSlow() {
        double work = bellman.resources().meter().total();
        if (bound.error() < toBeat) {
            sinceHalved = 0;
            toBeat = bound.error() / 2;
            halvedAt = work;
            return false;
        }
        double search = Cost.LISTED
                * (double)
                        Math.min(Memory.LONGEST_ARRAY, bellman.model().summary().transitions());
        damps |= ++sinceHalved >= WINDOW;
        return sinceHalved > 1 && work - halvedAt > (sinceHalved >= WINDOW ? 1 : SEARCHES) * search;
    }

    @Override
    public void accelerate() {
        double[] values = iterate.values();
        double[] before = iterate.spare();
        for (int state = 0; damps && state < bellman.states(); state++) {
            values[state] = (values[state] + before[state]) / 2;
        }
        double target = bound.targetSpan(tolerance, noise);
        if (evaluation != null) {
            (damps ? evaluation.afterDampedSweeps() : evaluation).run(iterate, bound.span(), target);
        } else if (chain != null) {
            (damps ? chain.afterDampedSweeps() : chain)
                    .evaluate(iterate, bound.span(), target, target, SWEEPS_BETWEEN_PROOFS);
        }
    }

    public OdoniBound bound() {
        return bound;
    }

    /** The greedy slots of the latest step, whose policy earns at least the bound's lower end. */
    public int[] slots() {
        return slots;
    }

    /** Padded, and 0 in the first state. */
    public double[] relative() {
        return iterate.values();
    }

    /** The middle of the bound, for each state. */
    public double[] gains() {
        double[] gains = new double[bellman.states()];
        Arrays.fill(gains, bound.middle());
        return gains;
    }

    public Witness witness() {
        Witness.Side side = new Witness.Side(
                Potential.of(gains()), Potential.of(relative().clone()), new int[0], new BitSet(), new int[0]);
        return new Witness(side, side);
    }
}
