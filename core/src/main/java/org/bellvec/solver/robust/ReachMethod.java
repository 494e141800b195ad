package org.bellvec.solver.robust;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.bellvec.model.Policy;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.bound.ValueRange;
import org.bellvec.solver.driver.Iteration;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.verify.Potential;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/** A method for the probability of reaching the goal of a {@link Game}. It closes the gap between two bounds, which have the game's sign. */
public abstract class ReachMethod implements Iteration {
    final Game game;
    final GameAttractors attractors;
    final ReachSolver solver;
    final double allowed;

    /** The tolerance of the replies. Their errors decide which values count as tied. */
    final double fine;

    final double[] upper;
    final double[] lower;

    /** The lower bound with all its digits, where it comes from a reply. */
    private Bracket.@Nullable Bound exactLower;

    private int idle;

    ReachMethod(Game game, ReachSolver solver, double allowed) {
        this.game = game;
        this.solver = solver;
        this.allowed = allowed;
        fine = Math.max(allowed / 1024, Math.max(Double.MIN_NORMAL, Math.min(allowed / 16, 1e-12)));
        attractors = new GameAttractors(game);
        upper = new double[game.nodes()];
        lower = new double[game.nodes()];
        Arrays.fill(game.sign() > 0 ? upper : lower, game.sign());
    }

    /** Starts from sweeps. The operators are the robust ones of the game's model, and the policy is the game's. */
    public abstract void startFrom(Bellman bellman, @Nullable Policy given);

    /** Values by state, with the planner's sign, and with each state's slot in place of its pair. */
    public abstract GraphSolution result();

    /** Of the {@link #result}, if the replies came with theirs. */
    public abstract Witness witness();

    /** What a {@link WorstReply} proves of each node. */
    final double[] lowerEnds(GraphSolution worst) {
        return Arrays.stream(worst.values())
                .map(value -> Math.max(Math.min(0, game.sign()), value - worst.error()))
                .toArray();
    }

    /** Takes a {@link WorstReply} as the lower bound, unless that widens the gap. Returns how far the gap closes. */
    final double offerLower(GraphSolution worst) {
        double[] ends = lowerEnds(worst);
        double closed = gap(lower) - gap(ends);
        if (closed >= 0) {
            System.arraycopy(ends, 0, lower, 0, lower.length);
            double least = Math.min(0, game.sign());
            exactLower =
                    new ValueRange(least, least + 1).narrow(worst.bracket()).lower();
        }
        return closed;
    }

    final Bracket.Bound exactLower() {
        return exactLower == null ? Bracket.Bound.of(Potential.of(lower)) : exactLower;
    }

    final boolean isOpen() {
        return gap(lower) > allowed;
    }

    /** The last term covers the arithmetic on the bounds, and averaging over the start. */
    private double gap(double[] least) {
        double widest = 0;
        for (int node = 0; node < game.states(); node++) {
            widest = Math.max(widest, upper[node] - least[node]);
        }
        return widest + 16 * ROUNDOFF;
    }

    /** Ends a round. It gives up once the bounds have stood still for more rounds than the patience. */
    final Proof endRound(boolean moved, int patience) {
        idle = moved ? 0 : idle + 1;
        return new Proof(gap(lower), 1, idle > patience);
    }

    /** A proven answer keeps the estimates, with their exact zeros and ones. Any other is the middle of its interval. All are multiplied by the sign. */
    final GraphSolution resultOf(double sign, IntToDoubleFunction estimate, IntUnaryOperator slotOf) {
        double gap = gap(lower);
        double[] values = new double[game.nodes()];
        int[] slots = new int[game.nodes()];
        for (int node = 0; node < game.states(); node++) {
            double kept = Math.max(lower[node], Math.min(upper[node], estimate.applyAsDouble(node)));
            values[node] = sign * (gap <= allowed ? kept : (lower[node] + upper[node]) / 2);
            slots[node] = game.pairCount(node) == 0 ? 0 : slotOf.applyAsInt(node);
        }
        return new GraphSolution(values, slots, gap <= allowed ? gap : gap / 2 + 8 * ROUNDOFF);
    }
}
