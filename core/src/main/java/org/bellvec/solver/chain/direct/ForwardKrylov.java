package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.numeric.Rounding;
import org.bellvec.runtime.CompensatedSum;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Block;
import org.bellvec.solver.chain.BiCgStab;
import org.bellvec.solver.driver.Budget;

/**
 * Solves x·A = b for a chain's expected visits by BiCGStab, preconditioned by an incomplete elimination.
 *
 * <p>Long episodes give A one tiny eigenvalue. So the unknown is the stationary distribution y of the chain that starts again
 * whenever it ends, scaled to one move in all. That equation has the eigenvalue at 1 (Brauer 1952), and x is a multiple of y.
 */
final class ForwardKrylov {
    /** What one correction can be expected to gain. */
    private static final double REDUCTION = 1e-9;
    /** Residuals that add up to this are rounding. */
    private static final double NOISE = 4 * Rounding.ROUNDOFF;
    /** A solve that stalls below this has done as well as an elimination would. */
    private static final double ACCEPTABLE = 1e-14;

    private final Chain chain;
    private final StateElimination preconditioner;
    private final int states;
    private final double totalInflow;
    private final double[] restart;
    private final double[] shares;
    private final double[] correction;
    private final BiCgStab krylov;

    ForwardKrylov(Chain chain, StateElimination preconditioner, double[] inflow) {
        this.chain = chain;
        this.preconditioner = preconditioner;
        states = chain.states();
        totalInflow = Arrays.stream(inflow).sum();
        restart = Arrays.stream(inflow).map(each -> each / totalInflow).toArray();
        shares = new double[Block.padded(states + 1)];
        correction = new double[shares.length];
        krylov = new BiCgStab(shares.length, new Team(1), this::multiplyPreconditioned, ForwardKrylov::size);
    }

    /** Corrects the answer so far until that stops helping, with at most so many iterations each time. Returns whether it is good. */
    boolean solve(long iterations, Budget budget) {
        double[] found = new double[shares.length];
        double left = findResidual(shares);
        while (left > NOISE && !budget.isSpent()) {
            boolean reached = krylov.solve(found, Math.max(NOISE / 2, REDUCTION * left), iterations, budget);
            preconditioner.solveForwards(found, correction);
            BiCgStab.addScaled(correction, 1, shares, 0, shares.length);
            double before = left;
            double after = findResidual(correction);
            if (after < before) {
                System.arraycopy(correction, 0, shares, 0, states);
                left = after;
            }
            if (!reached || !(after < before / 4)) {
                break;
            }
        }
        return left <= ACCEPTABLE;
    }

    void copyVisits(double[] visits) {
        Arrays.setAll(shares, state -> Math.max(0, shares[state]));
        double ending = multiply(shares, correction);
        Arrays.setAll(visits, state -> shares[state] * (totalInflow / ending));
    }

    private double findResidual(double[] guess) {
        double[] residual = krylov.residual();
        multiply(guess, residual);
        for (int state = 0; state < states; state++) {
            residual[state] = 1.0 / states - residual[state];
        }
        return size(residual);
    }

    private void multiplyPreconditioned(double[] vector, double[] out) {
        preconditioner.solveForwards(vector, correction);
        preconditioner.charge(chain.edges());
        multiply(correction, out);
    }

    /** Each state's outflow minus its inflow, plus an equal part of all the flow. Returns the flow that ends the episode. */
    private double multiply(double[] vector, double[] out) {
        Arrays.fill(out, 0);
        CompensatedSum moving = new CompensatedSum();
        CompensatedSum ending = new CompensatedSum();
        for (int state = 0; state < states; state++) {
            double outflow = 0;
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                double flow = vector[state] * chain.weight(edge);
                out[chain.target(edge)] -= flow;
                outflow += flow;
            }
            out[state] += outflow;
            moving.add(outflow);
            ending.add(-out[states]);
            out[states] = 0;
        }
        double part = moving.value() / states;
        double ended = ending.value();
        for (int state = 0; state < states; state++) {
            out[state] += part - ended * restart[state];
        }
        return ended;
    }

    private static double size(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += Math.abs(entry);
        }
        return sum;
    }
}
