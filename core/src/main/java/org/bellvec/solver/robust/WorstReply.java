package org.bellvec.solver.robust;

import static org.bellvec.numeric.Rounding.ROUNDOFF;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.builder.ModelBuilder;
import org.bellvec.model.Model;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.solver.reduction.GraphSolution;
import org.bellvec.verify.Dyadic;
import org.bellvec.verify.Potential;

/**
 * Proves what one policy earns against any nature, by column generation.
 *
 * <p>Nature maximises the <i>risk</i>: the probability of reaching a lost node. If it seeks the goal, the goal is lost. If the policy does,
 * the lost nodes are those from which nature can keep away from the goal for ever, and every other path reaches one or the other. Nature's
 * distributions are too many to list, so the ordinary planner solves for a few of them. Once these include the worst one for any values within
 * the planner's bound, no distribution can raise the exact solution. The risk is the least vector with that property, so it is no higher.
 */
final class WorstReply {
    private final Game game;
    private final int[] policy;
    private final Nature nature;
    private final int lost;
    private final int safe;
    /** By node: itself while its risk is open, or else {@link #lost} or {@link #safe}. */
    private final int[] standIns;

    private final int[] open;
    private final List<List<Move>> moves = new ArrayList<>();
    private final UncertainRow row = new UncertainRow();

    /** The policy has a pair for each node that has any. It is cheap, and safe, to give up the hopeless nodes as lost. */
    WorstReply(Game game, GameAttractors attractors, int[] policy, Nature nature, BitSet hopeless) {
        this.game = game;
        this.policy = policy;
        this.nature = nature;
        lost = game.sign() > 0 ? game.miss() : game.goal();
        safe = game.sign() > 0 ? game.goal() : game.miss();
        BitSet given = game.sign() > 0 ? keptFromGoal(attractors) : attractors.fromGoal().nodes;
        given.or(hopeless);
        BitSet atRisk = attractors.possible(new GameAttractors.Found(game, given), attractors.takenBy(policy)).nodes;
        standIns = new int[game.nodes()];
        Arrays.setAll(standIns, node -> given.get(node) ? lost : atRisk.get(node) ? node : safe);
        open = IntStream.range(0, game.goal())
                .filter(node -> standIns[node] == node)
                .toArray();
        for (int node : open) {
            moves.add(new ArrayList<>(List.of(nature.move(policy[node]))));
        }
    }

    /** Nature takes the distributions that keep it there. */
    private BitSet keptFromGoal(GameAttractors attractors) {
        BitSet kept = attractors.forced(attractors.fromGoal(), attractors.takenBy(policy)).nodes;
        kept.flip(0, game.nodes());
        double[] chance = new double[game.nodes()];
        Arrays.setAll(chance, node -> kept.get(node) ? 0 : 1);
        kept.stream().filter(node -> game.pairCount(node) > 0).forEach(node -> nature.takeWorst(policy[node], chance));
        return kept;
    }

    /** The policy's values, with the game's sign, are at least those returned less the error. Nature takes the distributions that were found. */
    GraphSolution solve(ReachSolver solver, double tolerance) {
        double[] values = new double[game.nodes()];
        while (!game.resources().interrupted()) {
            ReachSolver.Reply reply;
            try (Model restricted = restricted()) {
                reply = solver.solve(restricted, lost, 1, tolerance);
            }
            GraphSolution risk = reply.solution();
            double best = game.sign() > 0 ? 1 : 0;
            Arrays.setAll(values, node -> best - risk.values()[standIns[node]]);
            double error = risk.error() + 2 * ROUNDOFF;
            if (!addBetterMoves(values, error) && !addTiedMoves(values, error)) {
                adopt(risk.pairs());
                return new GraphSolution(
                        values, policy, error, earned(best, reply.upper().values()));
            }
        }
        return new GraphSolution(values, policy, Double.POSITIVE_INFINITY);
    }

    /** The lower bound alone, from an upper one on the risk. */
    private Bracket earned(double best, Potential risk) {
        Bracket.Bound lower = node -> {
            int standIn = standIns[node];
            Dyadic most = standIn == safe
                    ? Dyadic.ZERO
                    : standIn != lost && risk.has(standIn) ? risk.at(standIn) : Dyadic.ONE;
            return Dyadic.of(best).minus(most);
        };
        return new Bracket(lower, Bracket.NONE.upper());
    }

    private boolean addBetterMoves(double[] values, double error) {
        boolean any = false;
        for (int i = 0; i < open.length; i++) {
            game.read(policy[open[i]], standIns, row);
            if (row.worst(1, values) < values[open[i]] - 4 * error) {
                any |= add(moves.get(i), Move.of(row));
            }
        }
        return any;
    }

    private boolean addTiedMoves(double[] values, double error) {
        boolean any = false;
        for (int i = 0; i < open.length; i++) {
            List<Move> known = moves.get(i);
            int before = known.size();
            if (!game.read(policy[open[i]], standIns, row).isCertain()) {
                Move.forEachCandidate(row, values, error, move -> add(known, move));
            }
            any |= known.size() > before;
        }
        return any;
    }

    private static boolean add(List<Move> known, Move move) {
        return !known.contains(move) && known.add(move);
    }

    private void adopt(int[] chosen) {
        for (int i = 0; i < open.length; i++) {
            Move move = moves.get(i).get(chosen[open[i]]);
            if (move.pools().isEmpty()) {
                nature.take(policy[open[i]], move.weights().elements());
            }
        }
    }

    /** The open nodes have their moves as actions. Each pool is a further state, with an action for each of its nodes. */
    private Model restricted() {
        List<Move.Pool> pools = moves.stream()
                .flatMap(List::stream)
                .flatMap(move -> move.pools().stream())
                .toList();
        int actions = IntStream.concat(
                        moves.stream().mapToInt(List::size),
                        pools.stream().mapToInt(pool -> pool.nodes().size()))
                .max()
                .orElse(1);
        ModelBuilder builder = game.newBuilder(game.nodes() + pools.size(), actions);
        int nextPool = game.nodes();
        for (int i = 0; i < open.length; i++) {
            for (int action = 0; action < moves.get(i).size(); action++) {
                Move move = moves.get(i).get(action);
                game.list(policy[open[i]], move.weights()::getDouble, next -> standIns[next], builder, open[i], action);
                for (Move.Pool pool : move.pools()) {
                    builder.transition(open[i], action, nextPool++, pool.weight());
                }
            }
        }
        for (int i = 0; i < pools.size(); i++) {
            for (int action = 0; action < pools.get(i).nodes().size(); action++) {
                builder.transition(
                        game.nodes() + i, action, pools.get(i).nodes().getInt(action), 1);
            }
        }
        // A model needs at least one row.
        return (open.length == 0 ? builder.transition(safe, 0, safe, 1) : builder).build();
    }
}
