package org.bellvec.solver.reduction;

import java.util.Arrays;
import java.util.BitSet;
import org.bellvec.graph.Attractors;
import org.bellvec.graph.EndComponents;
import org.bellvec.graph.Graph;
import org.bellvec.graph.Nodes;
import org.bellvec.graph.Row;
import org.bellvec.solver.bound.ValueRange;

/**
 * What the graph alone says about the total reward of episodes that never end: which values are infinite, and which loops pay
 * nothing. With the first removed and the second collapsed, what is left is a stochastic shortest path, provided that every other
 * loop loses.
 */
public final class EndlessEpisodes {
    private final Graph graph;
    private final boolean mustEnd;
    private final BitSet gaining = new BitSet();
    private final BitSet losing = new BitSet();
    /** In a loop these count as paying nothing: the sign of their rounding must not make a value infinite. */
    private final BitSet cancelling = new BitSet();

    private final EndComponents loops;
    private final EndComponents freeLoops;
    private final boolean endlessIsBest;
    private final BitSet infinite;
    private final int[] pairs;

    /**
     * Analyses the graph.
     *
     * @param valueOfNotEnding an infinity that any endless episode is worth, or NaN if it is worth its rewards
     */
    public EndlessEpisodes(Graph graph, double valueOfNotEnding) {
        this.graph = graph;
        mustEnd = !Double.isNaN(valueOfNotEnding);
        BitSet goingOn = new BitSet();
        Row row = new Row();
        for (int pair = 0; pair < graph.pairs(); pair++) {
            graph.read(pair, row);
            if (row.rewardCancels()) {
                cancelling.set(pair);
            } else if (row.reward() != 0) {
                (row.reward() > 0 ? gaining : losing).set(pair);
            }
            if (!row.leadsTo(Graph.END)) {
                goingOn.set(pair);
            }
        }
        loops = new EndComponents(graph, goingOn);
        freeLoops = narrowed(loops, gaining, losing);
        pairs = new int[graph.states()];
        Arrays.setAll(
                pairs,
                state -> graph.findPair(state, freeLoops.of(state) == Graph.NONE ? _ -> true : freeLoops::contains));
        endlessIsBest = mustEnd ? valueOfNotEnding > 0 : losing.isEmpty();
        infinite = endlessIsBest ? unbounded() : trapped();
    }

    private EndComponents narrowed(EndComponents outer, BitSet... without) {
        BitSet kept = outer.pairs();
        Arrays.stream(without).forEach(kept::andNot);
        return kept.equals(outer.pairs()) ? outer : new EndComponents(graph, kept);
    }

    /** The states that can reach a loop that pays, with a policy that goes there and keeps taking what pays. */
    private BitSet unbounded() {
        BitSet reached = new BitSet();
        loops.pairs().stream().filter(pair -> mustEnd || gaining.get(pair)).forEach(pair -> {
            if (!reached.get(graph.stateOf(pair))) {
                reached.set(graph.stateOf(pair));
                pairs[graph.stateOf(pair)] = pair;
            }
        });
        Attractors.possible(graph, reached, loops::contains, pairs);
        Attractors.possible(graph, reached, _ -> true, pairs);
        return reached;
    }

    /**
     * The states from which every policy risks an endless episode that never settles in a free loop. With each end component
     * taken as one node, a node is trapped once all its ways out can lead to a trapped one.
     */
    private BitSet trapped() {
        if (loops.count() == 0) {
            return new BitSet();
        }
        BitSet safe = new BitSet();
        if (!mustEnd) {
            freeLoops.pairs().stream().forEach(pair -> safe.set(loops.of(graph.stateOf(pair))));
        }
        Nodes nodes = new Nodes(graph, loops);
        BitSet waysOut = loops.pairs();
        waysOut.flip(0, graph.pairs());
        return Attractors.unavoidable(
                graph, nodes, waysOut, node -> safe.get(node) || graph.pairCount(nodes.firstMember(node)) == 0);
    }

    /** The shortest path problem. */
    public Quotient finitePart() {
        return Quotient.of(graph, freeLoops, infinite, _ -> mustEnd ? Double.NaN : 0, true);
    }

    /** What the signs of the rewards allow its values to be. */
    public ValueRange range() {
        if (!cancelling.stream().allMatch(freeLoops::contains)) {
            return ValueRange.ANY;
        }
        return new ValueRange(
                losing.isEmpty() ? 0 : Double.NEGATIVE_INFINITY, gaining.isEmpty() ? 0 : Double.POSITIVE_INFINITY);
    }

    /** A solution of the whole graph from one of its {@link #finitePart}. */
    public GraphSolution lift(Quotient finitePart, GraphSolution reduced) {
        finitePart.lift(reduced.pairs(), pairs);
        double infinity = endlessIsBest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY;
        double[] values = new double[graph.states()];
        Arrays.setAll(values, state -> infinite.get(state) ? infinity : reduced.values()[finitePart.nodeOf(state)]);
        return new GraphSolution(
                values, pairs, reduced.error(), reduced.bracket().through(finitePart::nodeOf));
    }

    /** The first state of a loop that gains at some step and loses at none, or {@link Graph#NONE}. */
    public int stateOnGainingLoop() {
        if (endlessIsBest || !loops.pairs().intersects(gaining)) {
            return Graph.NONE;
        }
        BitSet found = narrowed(loops, losing).pairs();
        found.and(gaining);
        return found.isEmpty() ? Graph.NONE : graph.stateOf(found.nextSetBit(0));
    }

    /** Which states lie in an end component with a pair that gains, where only its gain can show that staying is infinitely bad. */
    public BitSet inMixedLoops() {
        BitSet mixed = new BitSet();
        if (!endlessIsBest) {
            gaining.stream().filter(loops::contains).forEach(pair -> mixed.set(loops.of(graph.stateOf(pair))));
        }
        BitSet states = new BitSet();
        for (int state = 0; !mixed.isEmpty() && state < graph.states(); state++) {
            if (loops.of(state) != Graph.NONE && mixed.get(loops.of(state))) {
                states.set(state);
            }
        }
        return states;
    }

    /** The whole graph with its free loops collapsed, and no way to stay in them. */
    public Quotient withoutFreeLoops() {
        return Quotient.of(graph, freeLoops, new BitSet(), _ -> Double.NaN, true);
    }
}
