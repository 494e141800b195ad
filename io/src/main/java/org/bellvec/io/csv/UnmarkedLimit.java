package org.bellvec.io.csv;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bellvec.io.source.FileFault;

/** Old Gym sets {@code done} at its time limit too. That shows as pairs which end the longest episodes, and seldom end any earlier. */
final class UnmarkedLimit {
    /** The logarithm of the chance below which that is no accident. */
    private static final double TOO_UNLIKELY = -20;

    private final Map<LoggedPair, Long> lastEndings = new LinkedHashMap<>();
    private long longest;
    private long length;

    /** Without episodes the step is −1, and one runs from each ending to the next. */
    void add(int step, int state, int action, boolean done) {
        length = step < 0 ? length + 1 : step + 1L;
        if (length > longest) {
            longest = length;
            lastEndings.clear();
        }
        if (done && length == longest) {
            lastEndings.merge(new LoggedPair(state, action), 1L, Long::sum);
        }
        length = done ? 0 : length;
    }

    /** The chance is the hypergeometric one that a pair's endings fall on all of its last rows. */
    void refuse(Path file, LoggedMoves moves, String column) throws FileFault {
        double logChance = 0;
        // A single episode is always the longest.
        boolean several =
                lastEndings.values().stream().mapToLong(count -> count).sum() > 1;
        for (Map.Entry<LoggedPair, Long> pair : lastEndings.entrySet()) {
            double endings = several ? (double) moves.endings(pair.getKey()) : 0;
            double rows = (double) moves.rows(pair.getKey());
            for (long row = 0; several && row < pair.getValue() && logChance >= TOO_UNLIKELY; row++) {
                logChance += StrictMath.log((endings - (double) row) / (rows - (double) row));
            }
        }
        if (logChance < TOO_UNLIKELY) {
            throw new FileFault(
                    file,
                    "the longest episodes are all " + FileFault.quoted(column) + " after " + longest
                            + " steps, in states where episodes seldom end earlier, so that seems to be a time limit."
                            + " Mark those rows in a column 'truncated'. If they really end, give --columns terminated="
                            + column);
        }
    }
}
