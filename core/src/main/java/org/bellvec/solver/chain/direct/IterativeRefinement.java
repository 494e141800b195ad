package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Block;
import org.bellvec.solver.chain.BiCgStab;
import org.bellvec.solver.driver.Budget;

/**
 * Solves a chain in any precision with a solver that works in doubles (Wilkinson 1963). The residual is found in full, and each
 * correction by BiCGStab, preconditioned by an elimination. The equations are divided by their weights of leaving.
 *
 * <p>Where exits are rare, a correction is almost the same in every state, and doubles would lose the rest of it beside that. So
 * that common part is an unknown of its own, which also takes the tiny eigenvalue out of the Krylov solve (Brauer 1952).
 */
final class IterativeRefinement {
    /** What one correction can be expected to gain. */
    private static final double REDUCTION = 1e-9;

    /** The mean chance of ending in a step below which exits count as rare. */
    private static final double RARE = 1e-6;

    private final Chain chain;
    private final Real endRate;
    private final Precision precision;
    private final StateElimination preconditioner;
    private final Real accuracy;

    private final double[] leaving;
    /** Each state's chance of ending when it moves. */
    private final double[] ending;
    /** Their sum if exits are rare and the elimination is incomplete, and otherwise 0. */
    private final double rareEnding;

    private final double[] scaled;
    /** Its entry for the end of the episode stays 0. */
    private final double[] correction;

    private final BiCgStab krylov;

    /** It aims at residuals within {@code accuracy} times the largest value. */
    IterativeRefinement(
            Chain chain, Real endRate, Precision precision, StateElimination preconditioner, Real accuracy) {
        this.chain = chain;
        this.endRate = endRate;
        this.precision = precision;
        this.preconditioner = preconditioner;
        this.accuracy = accuracy;

        leaving = new double[chain.states()];
        ending = new double[chain.states()];
        for (int state = 0; state < leaving.length; state++) {
            leaving[state] = endRate.doubleValue();
            ending[state] = leaving[state];
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                leaving[state] += chain.weight(edge);
                ending[state] += chain.target(edge) == chain.states() ? chain.weight(edge) : 0;
            }
            ending[state] /= leaving[state];
        }
        double total = Arrays.stream(ending).sum();
        rareEnding = total < RARE * chain.states() && !preconditioner.isComplete() ? total : 0;
        int length = Block.padded(chain.states() + 1);
        scaled = new double[length];
        correction = new double[length];
        krylov = new BiCgStab(length, new Team(1), this::multiply, IterativeRefinement::largest);
    }

    @SuppressWarnings("ReferenceEquality") // Factors are made anew whenever anything changes.
    boolean uses(StateElimination factors) {
        return preconditioner == factors;
    }

    /** The values serve as a first guess. Unless it is patient, a correction must come quickly. Returns whether it reached its aim. */
    boolean solve(Reals rewards, Reals values, boolean patient, Budget budget) {
        Reals residuals = precision.newVector(chain.states());
        double[] found = new double[correction.length];
        Real before = null;
        for (int round = 0; ; round++) {
            findResiduals(rewards, values, residuals);
            budget.charge(precision.cost() * chain.edges());
            Real size = residuals.largest();
            Real target = accuracy.times(values.largest());
            if (size.minus(target).sign() <= 0) {
                return true;
            }
            // The first correction can be so large that its own rounding is as bad as the residual was.
            if (!residuals.isFinite() || (before != null && round > 1 && !before.exceeds(size.times(4)))) {
                return false;
            }
            before = size;
            for (int state = 0; state < chain.states(); state++) {
                krylov.residual()[state] = residuals.get(state).dividedBy(size).doubleValue();
            }
            double goal = Math.max(REDUCTION, target.dividedBy(size).doubleValue() / 2);
            // What a short solve leaves undone would take many more rounds, and an elimination may cost less.
            if (!krylov.solve(found, goal, PreconditionedKrylov.iterations(patient), budget) && !patient) {
                return false;
            }
            precondition(found);
            double common = common(found);
            if (!Double.isFinite(largest(correction) + common) || budget.isSpent()) {
                return false;
            }
            for (int state = 0; state < chain.states(); state++) {
                values.add(state, size.times(correction[state]).plus(size.times(common)));
            }
        }
    }

    private void findResiduals(Reals rewards, Reals values, Reals residuals) {
        Real zero = precision.of(0);
        for (int state = 0; state < chain.states(); state++) {
            Real own = values.get(state);
            Real sum = rewards.get(state).minus(endRate.times(own));
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                Real next = chain.target(edge) == chain.states() ? zero : values.get(chain.target(edge));
                sum = sum.plus(next.minus(own).times(chain.weight(edge)));
            }
            residuals.set(state, sum.dividedBy(precision.of(leaving[state])));
        }
    }

    /** What a vector of the Krylov space adds to every state. */
    private double common(double[] vector) {
        double sum = 0;
        for (int state = 0; rareEnding > 0 && state < leaving.length; state++) {
            sum += vector[state];
        }
        return sum == 0 ? 0 : sum / rareEnding;
    }

    private void precondition(double[] vector) {
        for (int state = 0; state < leaving.length; state++) {
            scaled[state] = leaving[state] * vector[state];
        }
        preconditioner.solve(Reals.over(scaled), Reals.over(correction));
    }

    private void multiply(double[] vector, double[] out) {
        precondition(vector);
        preconditioner.charge(chain.edges());
        double common = common(vector);
        double rate = endRate.doubleValue();
        for (int state = 0; state < leaving.length; state++) {
            double sum = rate * correction[state];
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                sum += chain.weight(edge) * (correction[state] - correction[chain.target(edge)]);
            }
            out[state] = sum / leaving[state] + common * ending[state];
        }
    }

    private static double largest(double[] vector) {
        double largest = 0;
        for (double entry : vector) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }
}
