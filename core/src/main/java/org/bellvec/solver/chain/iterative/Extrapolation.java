package org.bellvec.solver.chain.iterative;

import org.bellvec.model.Outcome;
import org.bellvec.runtime.Cost;
import org.bellvec.solver.chain.ChainSolver;
import org.bellvec.solver.driver.Budget;

/**
 * Aitken's (1926) extrapolation of a policy's sweeps. Once the change shrinks by the same ratio ρ in each pair of sweeps, one mode is left, and
 * all its remaining steps sum to ρ/(1−ρ) times the last. That is usual where states mix well and episodes end slowly. Pairs are taken so that a
 * mode that alternates counts too. A result that does not halve the change is dropped.
 */
public final class Extrapolation implements ChainSolver {
    /** How far two ratios may differ, as a share of 1 − ρ. */
    private static final double STEADY = 0.05;

    /** It takes six sweeps, and may need a few runs. */
    private static final int SWEEPS = 24;

    private final SweptChain chain;
    private final Rent rent;
    private double[] earlier = {};

    public Extrapolation(SweptChain chain) {
        this.chain = chain;
        rent = new Rent(chain);
    }

    @Override
    public double cost() {
        return rent.isDue() && !AndersonAcceleration.applies(chain) ? chain.sweeps(SWEEPS) : Double.POSITIVE_INFINITY;
    }

    @Override
    public Outcome solve(Budget budget) {
        if (chain.lastMove != SweptChain.Move.SWEEP) {
            chain.sweep();
        }
        rent.start(chain.span);
        double first = ratioOfPair();
        earlier = earlier.length == 0 ? chain.bellman.newValues() : earlier;
        chain.chunks.each((from, to) -> System.arraycopy(chain.iterate.values(), from, earlier, from, to - from));
        double ratio = ratioOfPair();
        boolean moved = Math.abs(ratio - first) < STEADY * (1 - ratio) && attempt(ratio / (1 - ratio));
        rent.end(moved ? chain.span : Double.POSITIVE_INFINITY);
        if (moved) {
            chain.afterSolver();
        }
        return Outcome.DONE;
    }

    private double ratioOfPair() {
        double before = chain.span;
        chain.sweep();
        chain.sweep();
        return chain.span / before;
    }

    private boolean attempt(double factor) {
        double[] values = chain.iterate.values();
        chain.bellman.charge(Cost.VECTOR * values.length);
        chain.chunks.each((from, to) -> {
            for (int state = from; state < to; state++) {
                earlier[state] = values[state] + factor * (values[state] - earlier[state]);
            }
        });
        double reached = chain.backup.facts().span(chain.backup.apply(earlier, chain.iterate.spare()));
        chain.lastMove = SweptChain.Move.OTHER;
        if (!(reached <= chain.span / 2)) {
            return false;
        }
        chain.iterate.swap();
        chain.span = reached;
        return true;
    }
}
