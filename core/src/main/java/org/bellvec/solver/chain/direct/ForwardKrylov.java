package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Cost;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Blas;
import org.bellvec.solver.chain.krylov.Ordering;
import org.bellvec.solver.chain.krylov.PreconditionedBiCgStab;
import org.bellvec.solver.chain.krylov.Transitions;
import org.bellvec.solver.driver.Budget;
import org.bellvec.solver.driver.Resources;

/**
 * Solves x·A = b for a chain's expected visits, by corrections that BiCGStab finds. The unknown is the stationary flow of the
 * chain that starts again whenever it ends, which is well determined however long the episodes are. The visits follow from it.
 */
final class ForwardKrylov {
    /** Residuals that add up to this are rounding. */
    private static final double NOISE = 4 * Rounding.ROUNDOFF;

    /** A solve that stalls below this has done as well as an elimination would. */
    private static final double ACCEPTABLE = 1e-14;

    private final Chain chain;
    private final int states;
    private final double totalInflow;
    private final double[] restart;
    private final double[] leaving;

    /** Its last entry is the flow that ends the episode. */
    private final double[] residual;

    /** What leaves each state, as a share of all moves. */
    private double[] flows;

    private double ended;

    ForwardKrylov(Chain chain, double[] inflow) {
        this.chain = chain;
        states = chain.states();
        totalInflow = Arrays.stream(inflow).sum();
        restart = Arrays.stream(inflow).map(each -> each / totalInflow).toArray();
        leaving = chain.leaving(0);
        residual = new double[states + 1];
        flows = new double[states];
        Arrays.fill(flows, 1.0 / states);
    }

    /** Corrects the answer so far until that stops helping, with at most so many iterations each time. Returns whether it is good. */
    boolean solve(long iterations, Resources resources, Budget budget) {
        try (Team team = resources.team(Ordering.mostParts(chain.edges()))) {
            Transitions jumps = chain.jumps(leaving, true);
            PreconditionedBiCgStab krylov = new PreconditionedBiCgStab(jumps, team, resources.meter());
            krylov.factor(jumps, state -> restart[state]);
            double left = findResidual(flows);
            while (left > NOISE && !budget.isSpent()) {
                double target =
                        Math.max(NOISE / left / 2, PreconditionedKrylov.REDUCTION) * Blas.largest(residual, 0, states);
                boolean reached = krylov.solve(residual, target, iterations, budget);
                Blas.addScaled(residual, 1, flows, 0, states);
                double total = Blas.sum(residual, 0, states);
                double[] corrected = Arrays.stream(residual, 0, states)
                        .map(flow -> flow / total)
                        .toArray();
                double before = left;
                double after = findResidual(corrected);
                budget.charge(2 * Cost.INDEXED * chain.edges());
                if (after < before) {
                    flows = corrected;
                    left = after;
                }
                if (!reached || !(after < before / 4)) {
                    break;
                }
            }
            return left <= ACCEPTABLE;
        }
    }

    void copyVisits(double[] visits) {
        Arrays.setAll(flows, state -> Math.max(0, flows[state]));
        findResidual(flows);
        Arrays.setAll(visits, state -> flows[state] / leaving[state] * (totalInflow / ended));
    }

    /** Finds each state's inflow minus its outflow, and the flow that ends the episode. Returns the sum of the residual's sizes. */
    private double findResidual(double[] guess) {
        Arrays.fill(residual, 0);
        double[] lost = new double[residual.length];
        for (int state = 0; state < states; state++) {
            double visits = guess[state] / leaving[state];
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                double flow = visits * chain.weight(edge);
                lost[chain.target(edge)] += CompensatedSum.errorOfSum(residual[chain.target(edge)], flow);
                residual[chain.target(edge)] += flow;
                lost[state] += CompensatedSum.errorOfSum(residual[state], -flow);
                residual[state] -= flow;
            }
        }
        ended = residual[states] + lost[states];
        double size = 0;
        for (int state = 0; state < states; state++) {
            residual[state] += lost[state] + ended * restart[state];
            size += Math.abs(residual[state]);
        }
        return size;
    }
}
