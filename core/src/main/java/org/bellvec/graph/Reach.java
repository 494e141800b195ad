package org.bellvec.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Searches backwards through a graph. */
public final class Reach {
    private Reach() {}

    /**
     * Adds to {@code reached} every state from which the allowed pairs can lead into it, and gives each a pair that moves it
     * nearer. Where those pairs stay among the reached states, the policy gets there almost surely.
     */
    public static void attract(Graph graph, BitSet reached, IntPredicate allowed, int[] pairOfState) {
        IntArrayList queue = IntArrayList.toList(reached.stream());
        for (int at = 0; at < queue.size(); at++) {
            int target = queue.getInt(at);
            for (int i = graph.firstIncoming(target); i < graph.firstIncoming(target + 1); i++) {
                int pair = graph.incoming(i);
                int state = graph.stateOf(pair);
                if (!reached.get(state) && allowed.test(pair)) {
                    reached.set(state);
                    pairOfState[state] = pair;
                    queue.add(state);
                }
            }
        }
    }

    /**
     * The states from which every policy risks an endless episode that never settles in a safe end component. With each
     * end component taken as one node, a node is trapped once all its ways out can lead to a trapped one.
     */
    public static BitSet trapped(Graph graph, EndComponents loops, BitSet safeLoops) {
        Nodes nodes = new Nodes(graph, loops);
        int[] waysOut = new int[nodes.count()];
        for (int pair = 0; pair < graph.pairs(); pair++) {
            waysOut[nodes.of(graph.stateOf(pair))] += loops.contains(pair) ? 0 : 1;
        }
        safeLoops.stream().forEach(loop -> waysOut[loop]++);
        IntArrayList pending =
                IntArrayList.toList(IntStream.range(0, loops.count()).filter(loop -> waysOut[loop] == 0));
        BitSet trapped = new BitSet();
        BitSet risky = new BitSet();
        while (!pending.isEmpty()) {
            int node = pending.popInt();
            for (int member = nodes.firstMember(node); member < nodes.firstMember(node + 1); member++) {
                int state = nodes.member(member);
                trapped.set(state);
                for (int i = graph.firstIncoming(state); i < graph.firstIncoming(state + 1); i++) {
                    int pair = graph.incoming(i);
                    if (!loops.contains(pair) && !risky.get(pair)) {
                        risky.set(pair);
                        if (--waysOut[nodes.of(graph.stateOf(pair))] == 0) {
                            pending.push(nodes.of(graph.stateOf(pair)));
                        }
                    }
                }
            }
        }
        return trapped;
    }
}
