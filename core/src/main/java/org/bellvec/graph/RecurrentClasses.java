package org.bellvec.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The sets of states that a chain settles in: its strongly connected components that no edge leaves. */
public final class RecurrentClasses {
    private RecurrentClasses() {}

    /** Of the chain that these pairs make, at most one in each state. None of them ends the episode. Each class ascends. */
    public static List<int[]> of(Graph graph, IntPredicate pairs) {
        Components components = new Components(graph, pairs);
        Row row = new Row();
        List<int[]> classes = new ArrayList<>();
        for (int component = 0; component < components.count(); component++) {
            int own = component;
            int[] members = components.members(own);
            // The first component can lead to no other.
            if (Arrays.stream(members)
                    .map(state -> graph.findPair(state, pairs))
                    .allMatch(pair -> pair != Graph.NONE
                            && (own == 0 || !graph.read(pair, row).leadsTo(target -> components.of(target) != own)))) {
                Arrays.sort(members);
                classes.add(members);
            }
        }
        return classes;
    }
}
