package org.bellvec.linear.lsvi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.bellvec.backup.Sweeper;
import org.bellvec.common.Kernels;
import org.bellvec.linear.regression.Gram;
import org.bellvec.linear.regression.InverseCholesky;
import org.bellvec.linear.regression.StepRegression;
import org.bellvec.runtime.Patience;
import org.bellvec.simd.Block;
import org.bellvec.simd.InverseFactorKernels;
import org.bellvec.simd.LinearKernels;
import org.bellvec.simd.LinearQ;
import org.bellvec.tabular.UnitScale;

/**
 * Least-squares value iteration, for any kind of state. For h = H..1 it regresses r + V(s′) on φ, lets an
 * {@link Exploration} set β or move w, and sets
 * V = clip(max over a of ⟨w, φ⟩ + β√(φᵀΣ⁻¹φ)).
 *
 * <p>Rewards are shifted only as far as it takes for their range to hold 0. So an ending is worth 0. A linear MDP's features
 * can express any shift. A linear bandit's need not, so at H = 1 a shift brings one more feature with it.
 */
public final class Lsvi {
    /** In place of a successor: nothing follows. */
    static final int END = -1;

    private static final double LN_2 = StrictMath.log(2);

    /** The targets' range changes slowly, and takes a pass over the states, so one plan in this many measures it. */
    private static final int PLANS_PER_RANGE = 16;

    /** In roundings, beside a squared bonus. None has fallen by more than the largest eigenvalue over λ. */
    private static final double MOST_DRIFT = 1e6;

    /** A squared bonus that has fallen to one part in this many keeps about seven digits. */
    private static final double DEEPEST_FALL = 1e9;

    private static final double LN_DEEPEST_FALL = StrictMath.log(DEEPEST_FALL);

    private static final int VECTORS_AT_ONCE = 8;

    /** Working the bonuses out afresh costs about as much as following d divided by this many falls. */
    private static final int FEATURES_A_FALL = 8;

    /** That of the regressions. */
    final int dimension;

    private final int horizon;
    private final boolean lazy;
    private final UnitScale scale;
    private final double zero;
    private final Exploration exploration;
    private final RecentRange recent = new RecentRange();
    private final LinearKernels kernels;
    private final StepRegression[] regressions;
    private final KnownStates[] known;
    private final LinearQ[] q;

    /** What the policy's bonuses come from: the live factors, or if it is lazy, copies from the last plan. */
    private final double[][] factors;

    /** If it is lazy, by step: the falls of Σ⁻¹ since the last plan, while following them is cheaper than starting afresh. */
    private final List<List<double[]>> falls = new ArrayList<>();

    private final long[] plannedCounts;
    private final double[] plannedLogDeterminants;
    private final double[] refreshedLogDeterminants;
    private final double[] ranges;
    private final double[][] solving;
    private final double[] norms = new double[VECTORS_AT_ONCE];
    private final double[] scratch = new double[InverseFactorKernels.SCRATCH];

    private double[] squaredBonuses = {};
    private double bestValue;
    private long plans;

    public Lsvi(int features, int horizon, UnitScale scale, Exploration exploration, boolean lazy, Kernels choice) {
        zero = Math.clamp(scale.reward(0), 0, 1);
        boolean addsConstant = horizon == 1 && zero != scale.reward(0) && !exploration.isProven();
        dimension = addsConstant ? features + 1 : features;
        this.horizon = horizon;
        this.scale = scale;
        this.exploration = exploration;
        this.lazy = lazy;
        // An instance is two matrices. Each step has a factor, a copy for the returned policy, and if it is lazy, one
        // more.
        Gram.requireFits(dimension, (lazy ? 1.5 : 1) * horizon);
        kernels = Sweeper.resolve(choice).linear();
        regressions = new StepRegression[horizon];
        known = new KnownStates[horizon + 1];
        q = new LinearQ[horizon];
        factors = new double[horizon][];
        ranges = new double[horizon];
        Arrays.setAll(known, _ -> new KnownStates(dimension, kernels));
        for (int step = 0; step < horizon; step++) {
            falls.add(new ArrayList<>());
            regressions[step] = new StepRegression(dimension, exploration.lambda(), kernels);
            q[step] = new LinearQ(dimension, floor(step), floor(step) + scale.cap(step));
            factors[step] = lazy ? regressions[step].gram.factor().clone() : regressions[step].gram.factor();
            exploration.apply(step, 0, targetRange(step), regressions[step].gram, q[step]);
        }
        plannedLogDeterminants = new double[horizon];
        refreshedLogDeterminants = new double[horizon];
        plannedCounts = new long[horizon];
        solving = new double[VECTORS_AT_ONCE][Block.padded(dimension)];
    }

    private double floor(int step) {
        return -zero * (horizon - step);
    }

    /** Plans for the next episode, unless it is lazy and no determinant has doubled. */
    public void startEpisode() {
        boolean due = !lazy;
        for (int step = 0; step < horizon && !due; step++) {
            due = regressions[step].gram.logDeterminantRatio() > plannedLogDeterminants[step] + LN_2;
        }
        if (due) {
            plan();
        }
    }

    public void plan() {
        plans++;
        Patience patience = new Patience();
        for (int step = horizon - 1; step >= 0; step--) {
            patience.check();
            InverseCholesky gram = regressions[step].gram;
            if (lazy) {
                catchUp(step, gram);
            }
            regressions[step].fit(known[step + 1].values(), q[step].weights());
            if (lazy || plans < PLANS_PER_RANGE || plans % PLANS_PER_RANGE == 0) {
                ranges[step] = targetRange(step);
            }
            exploration.apply(step, regressions[0].gram.count(), ranges[step], gram, q[step]);
            known[step].backUp(q[step]);
        }
    }

    /** Brings a lazy step's factor and bonuses up to date. */
    private void catchUp(int step, InverseCholesky gram) {
        System.arraycopy(gram.factor(), 0, factors[step], 0, factors[step].length);
        long since = gram.count() - plannedCounts[step];
        boolean doubled = Long.highestOneBit(gram.count()) > plannedCounts[step];
        if (since > dimension / FEATURES_A_FALL || !exploration.hasBonus() || hasDrifted(step, doubled)) {
            refreshBonuses(step);
        } else {
            falls.get(step).subList(0, (int) since).forEach(known[step]::lowerBonuses);
        }
        plannedCounts[step] = gram.count();
        plannedLogDeterminants[step] = gram.logDeterminantRatio();
    }

    private void keepFall(int step, InverseCholesky gram) {
        long index = gram.count() - plannedCounts[step] - 1;
        List<double[]> kept = falls.get(step);
        if (index < dimension / FEATURES_A_FALL) {
            if (index == kept.size()) {
                kept.add(new double[dimension]);
            }
            System.arraycopy(gram.fall(), 0, kept.get((int) index), 0, dimension);
        }
    }

    /**
     * Subtraction drifts, so at doubling counts the bonuses are worked out afresh, once that could show. With large features one
     * fall can also cancel all their digits. None falls by more than the determinant has grown.
     */
    private boolean hasDrifted(int step, boolean doubled) {
        InverseCholesky gram = regressions[step].gram;
        double lambda = exploration.lambda();
        return (doubled && (double) gram.count() * gram.trace() > MOST_DRIFT * lambda)
                || (gram.trace() > DEEPEST_FALL * lambda
                        && gram.logDeterminantRatio() > refreshedLogDeterminants[step] + LN_DEEPEST_FALL);
    }

    private void refreshBonuses(int step) {
        known[step].refreshBonuses(factors[step]);
        refreshedLogDeterminants[step] = regressions[step].gram.logDeterminantRatio();
    }

    /** Of r + V(s′), over the rewards and the successors that matter; widened to stand for any noise. */
    private double targetRange(int step) {
        double width = recent.width();
        return 2 * scale.sigma(width + known[step + 1].span(regressions[step].hasEnded(), width * (horizon - step)));
    }

    /** The slot that the policy takes among these actions, by their unclipped values. */
    int choose(int step, ActionRows rows) {
        findSquaredBonuses(step, rows);
        int best = 0;
        bestValue = Double.NEGATIVE_INFINITY;
        for (int slot = 0; slot < rows.count(); slot++) {
            double value =
                    q[step].of(LinearKernels.dot(rows.row(slot), q[step].weights(), dimension), squaredBonuses[slot]);
            if (value > bestValue) {
                bestValue = value;
                best = slot;
            }
        }
        return best;
    }

    private void findSquaredBonuses(int step, ActionRows rows) {
        if (squaredBonuses.length < rows.count()) {
            squaredBonuses = new double[2 * rows.count()];
        }
        for (int first = 0; exploration.hasBonus() && first < rows.count(); first += solving.length) {
            int count = Math.min(solving.length, rows.count() - first);
            for (int i = 0; i < count; i++) {
                System.arraycopy(rows.row(first + i), 0, solving[i], 0, dimension);
            }
            kernels.inverseFactors().squaredNorms(factors[step], dimension, solving, count, norms, scratch);
            System.arraycopy(norms, 0, squaredBonuses, first, count);
        }
    }

    FrozenStep frozen(int step) {
        return new FrozenStep(
                dimension, kernels, q[step].copy(), exploration.hasBonus() ? factors[step].clone() : null);
    }

    /** The clipped value of the best of these actions, in the world's units. */
    public double value(int step, ActionRows rows) {
        choose(step, rows);
        return scale.worldValue(step, q[step].clip(bestValue) - floor(step));
    }

    /** The first action's bonus, in the world's units. */
    public double bonus(int step, ActionRows rows) {
        choose(step, rows);
        return scale.width() * q[step].beta() * Math.sqrt(squaredBonuses[0]);
    }

    /** Keeps a state's value and choice up to date from now on, and returns its number at this step. */
    int remember(int step, ActionRows rows) {
        int slot = choose(step, rows);
        return known[step].add(rows, squaredBonuses, slot);
    }

    int slotOf(int step, int remembered) {
        return known[step].slot(remembered);
    }

    void learn(int step, double[] features, double reward, int rememberedSuccessor) {
        regressions[step].add(features, scale.reward(reward) - zero, rememberedSuccessor);
        InverseCholesky gram = regressions[step].gram;
        // What a first try costs says nothing about the noise.
        if (gram.latestSquaredBonus() < 1) {
            recent.add(scale.reward(reward));
        }
        if (!exploration.hasBonus()) {
            return;
        }
        if (lazy) {
            keepFall(step, gram);
        } else if (hasDrifted(step, Long.bitCount(gram.count()) == 1)) {
            refreshBonuses(step);
        } else {
            known[step].lowerBonuses(gram.fall());
        }
    }

    public Map<String, Double> diagnostics() {
        double potential = 0;
        double meanDimension = 0;
        for (StepRegression regression : regressions) {
            potential += regression.gram.potential() / horizon;
            meanDimension += 2 * regression.gram.logDeterminantRatio() / horizon;
        }
        Map<String, Double> figures = new TreeMap<>(
                Map.of("ellipticalPotential", potential, "effectiveDimension", meanDimension, "plans", (double) plans));
        figures.putAll(exploration.diagnostics(regressions[0].gram.count(), meanDimension));
        return figures;
    }
}
