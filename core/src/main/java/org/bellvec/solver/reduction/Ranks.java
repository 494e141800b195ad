package org.bellvec.solver.reduction;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Nodes;
import org.bellvec.graph.Predecessors;
import org.bellvec.graph.Row;
import org.bellvec.solver.bound.Bracket;
import org.bellvec.verify.Witness;

/** Orders a graph's states for the checker: a node gets its rank once each of its open pairs can lead to one that has a rank. */
public final class Ranks {
    private final Graph graph;
    private final Nodes nodes;
    private final BitSet open;
    private final int[] ways;
    private final int[] ranks;
    private final IntArrayFIFOQueue ready = new IntArrayFIFOQueue();
    private int last;

    private Ranks(Graph graph, EndComponents loops, BitSet open) {
        this.graph = graph;
        this.open = open;
        nodes = new Nodes(graph, loops);
        ways = new int[nodes.count()];
        ranks = new int[graph.states()];
        open.stream().forEach(pair -> ways[nodes.of(graph.stateOf(pair))]++);
    }

    /**
     * One side of a solution's witness. The states of an end component share a rank, and the infinite states come first.
     *
     * @param graph the one that was solved, or for the lower side the chain of the solution's policy
     * @param side 1 for the upper side, and −1 for the lower
     */
    public static Witness.Side side(Graph graph, GraphSolution solution, int side) {
        double[] values = solution.values();
        BitSet infinite = new BitSet();
        IntStream.range(0, graph.states())
                .filter(state -> side * values[state] == Double.NEGATIVE_INFINITY)
                .forEach(infinite::set);
        EndComponents loops = new EndComponents(graph, graph.pairsWhere(row -> !row.leadsTo(Graph.END)));
        BitSet waysOut = loops.pairs();
        waysOut.flip(0, graph.pairs());
        Ranks outer = new Ranks(graph, loops, waysOut);
        outer.rank(infinite::get);
        outer.close(Graph.END, _ -> false);
        outer.rank(_ -> true);
        Bracket.Bound bound =
                side > 0 ? solution.bracket().upper() : solution.bracket().lower();
        Bracket.Bound finite = state -> Double.isFinite(values[state]) ? bound.at(state) : null;
        return new Witness.Side(
                finite.potential(graph.states()),
                (side > 0 ? solution.bias().upper() : solution.bias().lower()).potential(graph.states()),
                outer.ranks,
                infinite,
                infinite.isEmpty() ? new int[0] : towardsLosses(graph, loops, side));
    }

    /** Within its loop, each pair that does not lose leads nearer to one that does. */
    private static int[] towardsLosses(Graph graph, EndComponents loops, int side) {
        BitSet free = loops.pairs();
        Row row = new Row();
        loops.pairs().stream()
                .filter(pair -> side * graph.read(pair, row).reward() < 0 && !row.rewardCancels())
                .forEach(free::clear);
        Ranks inner = new Ranks(graph, EndComponents.none(graph), free);
        inner.rank(_ -> true);
        return inner.ranks;
    }

    private void rank(IntPredicate admits) {
        for (int node = 0; node < ways.length; node++) {
            if (ways[node] == 0 && ranks[nodes.firstMember(node)] == 0 && admits.test(nodes.firstMember(node))) {
                ready.enqueue(node);
            }
        }
        while (!ready.isEmpty()) {
            last++;
            for (int state : nodes.members(ready.dequeueInt())) {
                ranks[state] = last;
                close(state, admits);
            }
        }
    }

    private void close(int target, IntPredicate admits) {
        Predecessors predecessors = graph.predecessors();
        for (int i = predecessors.from(target); i < predecessors.to(target); i++) {
            int pair = predecessors.pair(i);
            int state = graph.stateOf(pair);
            if (open.get(pair)) {
                open.clear(pair);
                if (--ways[nodes.of(state)] == 0 && admits.test(state)) {
                    ready.enqueue(nodes.of(state));
                }
            }
        }
    }
}
