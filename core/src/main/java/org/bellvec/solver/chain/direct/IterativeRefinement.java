package org.bellvec.solver.chain.direct;

import java.util.Arrays;
import org.bellvec.numeric.Precision;
import org.bellvec.numeric.Real;
import org.bellvec.numeric.Reals;
import org.bellvec.runtime.Team;
import org.bellvec.simd.Blas;
import org.bellvec.solver.chain.krylov.Ordering;
import org.bellvec.solver.chain.krylov.PreconditionedBiCgStab;
import org.bellvec.solver.chain.krylov.Transitions;
import org.bellvec.solver.driver.Budget;
import org.jspecify.annotations.Nullable;

/**
 * Solves a chain in any precision with a solver that works in doubles (Wilkinson 1963). The residual is found in full, and
 * each correction by the factors of an elimination, or without those by BiCGStab. The equations are divided by their weights
 * of leaving.
 *
 * <p>Where exits are rare, a correction is almost the same in every state, and doubles would lose the rest of it beside that.
 * So that common part is an unknown of its own.
 */
final class IterativeRefinement implements AutoCloseable {
    /** The mean chance of ending in a step below which exits count as rare. */
    private static final double RARE = 1e-6;

    private final Equations equations;
    private final Chain chain;
    private final Precision precision;
    private final double[] leaving;
    private final double[] correction;
    private final Team team;
    private final @Nullable StateElimination factors;
    private @Nullable PreconditionedBiCgStab krylov;

    /** The sum of each state's chance of ending when it moves. */
    private double allEnding;

    IterativeRefinement(Equations equations, @Nullable StateElimination factors) {
        this.equations = equations;
        this.factors = factors;
        chain = equations.chain();
        precision = equations.precision;
        leaving = chain.leaving(equations.endRate.doubleValue());
        correction = new double[chain.states()];
        team = equations.resources.team(factors == null ? Ordering.mostParts(chain.edges()) : 1);
    }

    /**
     * Aims at residuals within {@code accuracy} times the largest value, and returns whether it got there. The values serve as
     * a first guess. Unless it is patient, a correction must come quickly.
     */
    boolean solve(Reals rewards, Reals values, Real accuracy, boolean patient, Budget budget) {
        Reals residuals = precision.newVector(chain.states());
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
            Arrays.setAll(
                    correction, state -> residuals.get(state).dividedBy(size).doubleValue());
            double common = correct(target.dividedBy(size).doubleValue() / 2, patient, budget);
            if (!Double.isFinite(Blas.largest(correction, 0, correction.length) + common) || budget.isSpent()) {
                return false;
            }
            for (int state = 0; state < chain.states(); state++) {
                values.add(state, size.times(correction[state]).plus(size.times(common)));
            }
        }
    }

    /** Turns the residual into a correction, and returns what to add to all of it; NaN if the solve was too slow. */
    private double correct(double goal, boolean patient, Budget budget) {
        if (factors != null) {
            Arrays.setAll(correction, state -> leaving[state] * correction[state]);
            factors.solve(Reals.over(correction), Reals.over(correction));
            return 0;
        }
        if (krylov == null) {
            double[] ending = new double[chain.states()];
            Arrays.setAll(ending, state -> (chain.ending(state) + equations.endRate.doubleValue()) / leaving[state]);
            allEnding = Arrays.stream(ending).sum();
            Transitions jumps = chain.jumps(leaving, false);
            krylov = new PreconditionedBiCgStab(jumps, team, equations.resources.meter());
            krylov.factor(jumps, state -> allEnding < RARE * ending.length ? ending[state] / allEnding : 0);
        }
        boolean reached = krylov.solve(
                correction,
                Math.max(PreconditionedKrylov.REDUCTION, goal),
                PreconditionedKrylov.iterations(patient),
                budget);
        // What a short solve leaves undone would take many more rounds, and an elimination may cost less.
        return !reached && !patient ? Double.NaN : krylov.shift() == 0 ? 0 : krylov.shift() / allEnding;
    }

    private void findResiduals(Reals rewards, Reals values, Reals residuals) {
        Real zero = precision.of(0);
        for (int state = 0; state < chain.states(); state++) {
            Real own = values.get(state);
            Real sum = rewards.get(state).minus(equations.endRate.times(own));
            for (int edge = chain.firstEdge(state); edge < chain.firstEdge(state + 1); edge++) {
                Real next = chain.target(edge) == chain.states() ? zero : values.get(chain.target(edge));
                sum = sum.plus(next.minus(own).times(chain.weight(edge)));
            }
            residuals.set(state, sum.dividedBy(precision.of(leaving[state])));
        }
    }

    @Override
    public void close() {
        team.close();
    }
}
