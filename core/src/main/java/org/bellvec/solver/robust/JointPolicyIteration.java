package org.bellvec.solver.robust;

import java.util.Arrays;
import org.bellvec.model.Policy;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.driver.Proof;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.verify.Witness;
import org.jspecify.annotations.Nullable;

/**
 * The best case of reachability, where the policy and nature are one player. The best reply to any strategy of nature is attained, and a
 * {@link WorstReply} in which nature picks the pairs too shows that nothing is better. Values have the game's sign, which is opposite to the
 * planner's, so both minimise.
 */
public final class JointPolicyIteration extends ReachMethod {
    /** Rounds in which no node's bounds move, after which it gives up. */
    private static final int PATIENCE = 2;

    private final Nature nature;

    /** Its policy is proven to attain the upper bound. */
    private ReachSolver.Reply reply;

    public JointPolicyIteration(Game game, ReachSolver solver, double allowed) {
        super(game, solver, allowed);
        // No step of improvement finds a loop that keeps away from the goal, so nature starts in those.
        GameAttractors.Found near =
                game.sign() > 0 ? attractors.boundForGoal(null) : attractors.possible(attractors.fromGoal(), _ -> true);
        nature = new Nature(game, near.nearness(game.sign()));
        reply = new ReachSolver.Reply(
                new GraphSolution(new double[game.nodes()], new int[game.nodes()], 1), Witness.NONE);
    }

    /** The sweeps only start nature, and prove nothing here. */
    @Override
    public void startFrom(Bellman bellman, @Nullable Policy policy) {
        Backup backup = policy == null ? bellman.optimal(0, bellman.newSlots()) : bellman.under(0, policy);
        double[] values = bellman.newValues();
        double[] next = bellman.newValues();
        for (int sweep = 0;
                sweep < HandOver.headStart(game.states())
                        && !bellman.resources().interrupted()
                        && backup.apply(values, next).largestDelta() > fine;
                sweep++) {
            System.arraycopy(next, 0, values, 0, values.length);
        }
        double[] seen = new double[game.nodes()];
        Arrays.setAll(seen, node -> node < game.states() ? -values[node] : node == game.goal() ? game.sign() : 0);
        nature.improve(seen, fine);
    }

    @Override
    public String name() {
        return "joint policy iteration";
    }

    @Override
    public Proof step() {
        ReachSolver.Reply latest = nature.bestReply(solver, -game.sign(), fine);
        double error = latest.solution().error();
        double[] values =
                Arrays.stream(latest.solution().values()).map(value -> -value).toArray();
        double moved = 0;
        // The bounds of two replies cannot be mixed, since one policy must attain them.
        if (error <= Math.max(allowed / 4, reply.solution().error())) {
            reply = latest;
            for (int node = 0; node < upper.length; node++) {
                double bound = Math.min(Math.max(0, game.sign()), values[node] + error);
                moved += upper[node] - bound;
                upper[node] = bound;
            }
        }
        boolean natureGains = isOpen() && nature.improve(values, error);
        if (isOpen() && !(natureGains && moved > allowed)) {
            moved = Math.max(
                    moved, offerLower(new WorstReply(game, attractors, null, nature, upper, fine).solve(solver)));
        }
        return endRound(moved > allowed, PATIENCE);
    }

    @Override
    public Witness witness() {
        GameWitness gathered = new GameWitness(game);
        gathered.add(reply.witness().lower().negated());
        Witness ofGame = gathered.witness(attractors, null, exactLower());
        return new Witness(ofGame.upper().negated(), ofGame.lower().negated());
    }

    @Override
    public GraphSolution result() {
        GraphSolution found = reply.solution();
        return resultOf(-1, node -> -found.values()[node], node -> found.pairs()[node]);
    }
}
