package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.io.source.FileFault;
import org.bellvec.model.Model;
import org.bellvec.offline.TransitionLog;

/**
 * A vector environment resets itself at a time limit, and returns the new episode's first state as the next one. Such a move shows
 * at cuts alone, where a real one would show in the pair's other rows too.
 */
final class Resets {
    /** Among as many rows that are not cut, so many of one move fall on the cuts with a chance below 2⁻²⁰. */
    private static final int TOO_MANY = 20;

    private record Move(int state, int action, int next) {
        long pair() {
            return ((long) state << Integer.SIZE) | action;
        }
    }

    private final Map<Move, Long> cuts = new LinkedHashMap<>();

    void addCut(int state, int action, int next) {
        cuts.merge(new Move(state, action, next), 1L, Long::sum);
    }

    /** The places turn the numbers that the cuts were added under into the log's. */
    void refuse(Path file, TransitionLog log, int[] statePlace, int[] actionPlace) throws FileFault {
        Long2LongOpenHashMap ofPair = new Long2LongOpenHashMap();
        cuts.forEach((move, count) -> ofPair.addTo(move.pair(), count));
        cuts.values().removeIf(count -> count < TOO_MANY);
        if (cuts.isEmpty()) {
            return;
        }
        try (Model model = log.model()) {
            for (Map.Entry<Move, Long> cut : cuts.entrySet()) {
                int state = statePlace[cut.getKey().state];
                int action = actionPlace[cut.getKey().action];
                int next = statePlace[cut.getKey().next];
                long rows = log.count(state, action);
                double[] share = {0};
                model.forEachTransition(0, state, action, (to, chance, _, _) -> share[0] += to == next ? chance : 0);
                if (Math.round(share[0] * (double) rows) == cut.getValue()
                        && rows >= 2 * ofPair.get(cut.getKey().pair())) {
                    throw new FileFault(
                            file,
                            "the state " + FileFault.quoted(log.stateLabels().name(state)) + " leads to "
                                    + FileFault.quoted(log.stateLabels().name(next))
                                    + " often at a time limit, and never otherwise, so that seems to be the next episode's start."
                                    + " Log the final observation in those rows, or leave them out");
                }
            }
        }
    }
}
