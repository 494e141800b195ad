package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.ints.Int2LongMap;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.io.source.FileFault;

/**
 * A vector environment resets itself at a time limit, and returns the new episode's first state as the next one. That shows as moves
 * at cuts which agree with their pairs' other rows less often than those agree with each other.
 */
final class Resets {
    /** By Hoeffding's inequality, a real log falls short by this many times √n with a chance far below one in a million. */
    private static final double DEVIATIONS = 4;

    private final Map<LoggedPair, Int2LongOpenHashMap> cuts = new LinkedHashMap<>();

    void addCut(LoggedPair pair, int next) {
        cuts.computeIfAbsent(pair, _ -> new Int2LongOpenHashMap()).addTo(next, 1);
    }

    void refuse(Path file, LoggedMoves moves) throws FileFault {
        double shortfall = 0;
        double rows = 0;
        for (Map.Entry<LoggedPair, Int2LongOpenHashMap> pair : cuts.entrySet()) {
            Int2LongOpenHashMap others = moves.successors(pair.getKey());
            double cut = 0;
            double agreeing = 0;
            for (Int2LongMap.Entry move : pair.getValue().int2LongEntrySet()) {
                int next = moves.placeOf(move.getIntKey());
                others.addTo(next, -move.getLongValue());
                cut += (double) move.getLongValue();
                agreeing += (double) move.getLongValue() * (double) others.get(next);
            }
            double uncut = (double) others.values().longStream().sum();
            if (uncut > 1) {
                double usual = others.values()
                        .longStream()
                        .mapToDouble(count -> (double) count * (double) (count - 1))
                        .sum();
                rows += Math.min(cut, uncut);
                shortfall += Math.min(cut, uncut) * (usual / (uncut - 1) - agreeing / cut) / uncut;
            }
        }
        if (shortfall > DEVIATIONS * Math.sqrt(rows)) {
            throw new FileFault(
                    file,
                    "at time limits the log moves where it seldom does otherwise, so next_state there seems to be the next episode's start."
                            + " Log the final observation in those rows, or leave them out");
        }
    }
}
