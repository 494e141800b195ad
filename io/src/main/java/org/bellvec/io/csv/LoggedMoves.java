package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import org.bellvec.model.Model;
import org.bellvec.model.TransitionVisitor;
import org.bellvec.offline.TransitionLog;
import org.jspecify.annotations.Nullable;

/** How often each pair of a counted log led where. */
final class LoggedMoves implements AutoCloseable {
    private final TransitionLog log;
    private final int[] statePlace;
    private final int[] actionPlace;
    private @Nullable Model shares;

    /** The places turn the numbers that were given in reading into the log's. */
    LoggedMoves(TransitionLog log, int[] statePlace, int[] actionPlace) {
        this.log = log;
        this.statePlace = statePlace;
        this.actionPlace = actionPlace;
    }

    int placeOf(int state) {
        return statePlace[state];
    }

    long rows(LoggedPair pair) {
        return log.count(statePlace[pair.state()], actionPlace[pair.action()]);
    }

    /** By the place of the next state, whether or not the episode ended there. */
    Int2LongOpenHashMap successors(LoggedPair pair) {
        Int2LongOpenHashMap counts = new Int2LongOpenHashMap();
        visit(pair, (next, share, _, _) -> counts.addTo(next, Math.round(share * (double) rows(pair))));
        return counts;
    }

    long endings(LoggedPair pair) {
        long[] count = {0};
        visit(pair, (_, share, _, done) -> count[0] += done ? Math.round(share * (double) rows(pair)) : 0);
        return count[0];
    }

    private void visit(LoggedPair pair, TransitionVisitor visitor) {
        shares = shares == null ? log.model() : shares;
        shares.forEachTransition(0, statePlace[pair.state()], actionPlace[pair.action()], visitor);
    }

    @Override
    public void close() {
        if (shares != null) {
            shares.close();
        }
    }
}
