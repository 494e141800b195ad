package org.bellvec.verify;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The end components of the choices whose rewards cancel to within rounding. As the manual says, those pay nothing. Both sides must
 * be about the same rewards, so the checker finds these loops itself, when it is first asked.
 */
final class FreeLoops {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Move(int choice, int[] successors) {}

    private final Choices all;
    private @Nullable List<List<Move>> moves;

    /** It takes over the cursor. */
    FreeLoops(Choices all) {
        this.all = all;
    }

    /** Whether the present choice of a cursor is in such a loop. */
    boolean contains(Choices present) {
        if (!present.rewardsCancel()) {
            return false;
        }
        if (moves == null) {
            moves = find();
        }
        int choice = all.numberOf(present);
        return moves.get(present.state).stream().anyMatch(move -> move.choice == choice);
    }

    private List<List<Move>> find() {
        List<List<Move>> kept = new ArrayList<>();
        for (int state = 0; state < all.states(); state++) {
            kept.add(new ArrayList<>());
            for (int choice = 0; choice < all.count(0, state); choice++) {
                all.moveTo(0, state, choice);
                if (all.rewardsCancel() && !all.leadsTo(next -> next < 0)) {
                    IntStream successors = IntStream.range(0, all.size)
                            .mapToObj(all::row)
                            .flatMapToInt(row -> Arrays.stream(row.next, 0, row.size));
                    kept.get(state).add(new Move(choice, successors.toArray()));
                }
            }
        }
        for (boolean removed = true; removed; ) {
            Choices.requireUninterrupted();
            int[] component = components(kept.stream()
                    .map(own -> own.stream()
                            .flatMapToInt(move -> Arrays.stream(move.successors))
                            .toArray())
                    .toList());
            removed = false;
            for (int state = 0; state < component.length; state++) {
                int own = component[state];
                removed |= kept.get(state)
                        .removeIf(move -> Arrays.stream(move.successors).anyMatch(next -> component[next] != own));
            }
        }
        return kept;
    }

    /** A number above 0 for each strongly connected component, by the path-based method (Gabow 2000). */
    private static int[] components(List<int[]> edges) {
        int[] component = new int[edges.size()];
        int[] order = new int[edges.size()];
        int[] followed = new int[edges.size()];
        Deque<Integer> path = new ArrayDeque<>();
        Deque<Integer> open = new ArrayDeque<>();
        Deque<Integer> roots = new ArrayDeque<>();
        for (int start = 0, seen = 0; start < component.length; start++) {
            if (order[start] == 0) {
                path.push(start);
            }
            while (!path.isEmpty()) {
                int state = path.element();
                if (order[state] == 0) {
                    order[state] = ++seen;
                    open.push(state);
                    roots.push(state);
                } else if (followed[state] < edges.get(state).length) {
                    int next = edges.get(state)[followed[state]++];
                    if (order[next] == 0) {
                        path.push(next);
                    }
                    while (order[next] > 0 && component[next] == 0 && order[roots.element()] > order[next]) {
                        roots.pop();
                    }
                } else if (path.pop().equals(roots.element())) {
                    roots.pop();
                    while (component[state] == 0) {
                        component[open.pop()] = order[state];
                    }
                }
            }
        }
        return component;
    }
}
