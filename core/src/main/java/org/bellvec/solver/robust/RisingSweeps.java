package org.bellvec.solver.robust;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.bellvec.model.Policy;
import org.bellvec.solver.driver.HandOver;
import org.bellvec.solver.operator.Backup;
import org.bellvec.solver.operator.Bellman;
import org.jspecify.annotations.Nullable;

/**
 * Robust sweeps of a reachability game from its worst values up, rounded down. They prove what their policy earns, because a state changes
 * its action only when that strictly raises its value. A policy that is merely greedy could take a loop, or a detour on which nature has
 * chances without number.
 */
final class RisingSweeps {
    private final Bellman bellman;
    private final int[] greedy;
    private final Backup backup;

    /** The operators are the robust ones of the game's model, and the policy is the game's. */
    RisingSweeps(Bellman bellman, @Nullable Policy policy) {
        this.bellman = bellman;
        greedy = bellman.newSlots();
        backup = policy == null ? bellman.optimal(0, greedy) : bellman.under(0, policy);
    }

    /** Raises the states' values, and changes their pairs, until none gains more than this or the sweeps have had their chance. */
    void raise(Game game, GameAttractors attractors, double[] lower, int[] pairs, double leastGain) {
        if (game.sign() < 0) {
            keepSafe(game, attractors.unavoidable(attractors.fromGoal()).nodes, lower, pairs);
        }
        double[] values = bellman.newValues();
        double[] next = bellman.newValues();
        System.arraycopy(lower, 0, values, 0, game.states());
        double noise = 2 * backup.error(1, 1);
        boolean rose = true;
        for (int sweep = 0;
                rose
                        && sweep < 2 * HandOver.headStart(game.states())
                        && !bellman.resources().interrupted();
                sweep++) {
            backup.apply(values, next);
            rose = false;
            for (int state = 0; state < game.states(); state++) {
                if (next[state] - noise > values[state] + leastGain && game.pairCount(state) > 0) {
                    values[state] = next[state] - noise;
                    pairs[state] = game.firstPair(state) + greedy[state];
                    rose = true;
                }
            }
        }
        System.arraycopy(values, 0, lower, 0, game.states());
    }

    /** No sweep shows that a loop away from the goal is safe. */
    private static void keepSafe(Game game, BitSet atRisk, double[] lower, int[] pairs) {
        for (int node = atRisk.nextClearBit(0); node < game.nodes(); node = atRisk.nextClearBit(node + 1)) {
            lower[node] = 0;
            for (int pair = game.firstPair(node + 1) - 1; pair >= game.firstPair(node); pair--) {
                if (IntStream.range(game.firstEdge(pair), game.firstEdge(pair + 1))
                        .map(game::target)
                        .noneMatch(atRisk::get)) {
                    pairs[node] = pair;
                }
            }
        }
    }
}
