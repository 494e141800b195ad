package org.bellvec.solver.chain.iterative;

import org.bellvec.runtime.Cost;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.operator.Iterate;
import org.bellvec.solver.operator.PolicyBackup;

/**
 * Aitken's extrapolation of a policy's sweeps. Once the change shrinks by the same ratio ρ in each window, one mode is left,
 * and all its remaining steps sum to ρ/(1−ρ) times the last. The window is even, so a mode that alternates counts too. A
 * result that does not halve the change is dropped. See Aitken (1926).
 */
public final class Extrapolation implements ChainSolver {

    /** How far two ratios may differ, as a share of 1 − ρ. */
    private static final double STEADY = 0.02;

    private static final int FIRST_WAIT = 2;

    private final SweptChain chain;
    private final Bellman bellman;
    private final PolicyBackup backup;
    private double[] earlier = {};
    private boolean hasEarlier;
    private double lastSpan;
    private double lastRatio;
    private int wait;
    private int nextWait = FIRST_WAIT;

    public Extrapolation(SweptChain chain) {
        this.chain = chain;
        bellman = chain.bellman;
        backup = chain.backup;
    }

    @Override
    public double cost() {
        return chain.sweeps(SuccessiveApproximation.WINDOW + 1);
    }

    @Override
    public Outcome solve(Budget budget) {
        if (chain.fresh) {
            restart(chain.span);
        }
        if (chain.sweep(SuccessiveApproximation.WINDOW)) {
            chain.span = afterWindow(chain.iterate, chain.span);
        }
        return Outcome.DONE;
    }

    /** For when the policy may have changed. It takes the latest span, or NaN. */
    private void restart(double span) {
        hasEarlier = false;
        lastSpan = span;
        lastRatio = Double.NaN;
    }

    /** Takes the span of the window's last sweep, and returns that of the values that it leaves. */
    private double afterWindow(Iterate iterate, double span) {
        double ratio = span / lastSpan;
        boolean steady = Math.abs(ratio - lastRatio) < STEADY * (1 - ratio);
        // The first ratio is given the benefit of the doubt until an attempt has failed.
        boolean hopeful = Double.isNaN(lastRatio) && nextWait == FIRST_WAIT;
        lastSpan = span;
        lastRatio = ratio;
        if (steady && hasEarlier) {
            restart(Double.NaN);
            return attempt(iterate, ratio / (1 - ratio), span);
        }
        hasEarlier = hopeful || (steady && --wait < 0);
        if (hasEarlier) {
            earlier = earlier.length == 0 ? bellman.newValues() : earlier;
            System.arraycopy(iterate.values(), 0, earlier, 0, earlier.length);
        }
        return span;
    }

    private double attempt(Iterate iterate, double factor, double span) {
        double[] values = iterate.values();
        bellman.charge(Cost.VECTOR * values.length);
        for (int state = 0; state < values.length; state++) {
            earlier[state] = values[state] + factor * (values[state] - earlier[state]);
        }
        double reached = backup.facts().span(backup.apply(earlier, iterate.spare()));
        if (reached <= span / 2) {
            iterate.swap();
            wait = 0;
            return reached;
        }
        wait = nextWait;
        nextWait = Math.min(2 * nextWait, 32);
        return span;
    }
}
