package org.bellvec.structured.batch;

/** Gathers runs of actions into batches on one thread, and handles them. Each state meets its actions in the order given. */
public abstract class Batcher implements AllowedActions.RunVisitor {
    /** A run of this many is worth a batch of its own. */
    private static final int SHORTEST_STRETCH = 48;

    public final Batch batch;
    public final PairList rows;
    private final int actions;

    public Batcher(Pairs pairs) {
        batch = new Batch(pairs, Columns.ROWS);
        rows = batch.rows;
        actions = pairs.actions.size();
    }

    /** Works on the batch, which is not empty. */
    public abstract void handle();

    /** Takes the actions from {@code from} to before {@code to}. They may wait until the next {@link #flush}. */
    @Override
    public final void take(int ticket, int state, int from, int to) {
        if (to - from < SHORTEST_STRETCH && to - from < rows.capacity - rows.size()) {
            rows.add(ticket, state, from, to);
        } else {
            flushAndTake(ticket, state, from, to);
        }
    }

    private void flushAndTake(int ticket, int state, int from, int to) {
        flush();
        for (int action = from; action < to; ) {
            action += rows.add(ticket, state, action, to);
            if (to - from >= SHORTEST_STRETCH) {
                flush();
            }
        }
    }

    /** Takes those of the actions that the state allows. */
    public final void takeAllowed(AllowedActions allowed, int ticket, int state, int from, int to) {
        allowed.forEachRun(batch.step, ticket, state, from, to, this);
    }

    /** Takes all allowed pairs of these states, with tickets from 0. */
    public final void takeStates(AllowedActions allowed, int from, int to) {
        if (allowed.isEvery() && actions < SHORTEST_STRETCH) {
            flush();
            for (int state = from; state < to; state += Math.min(rows.capacity, to - state)) {
                for (int action = 0; action < actions; action++) {
                    rows.cut(state - from, state, Math.min(rows.capacity, to - state), action);
                    flush();
                }
            }
            return;
        }
        for (int state = from; state < to; state++) {
            takeAllowed(allowed, state - from, state, 0, Integer.MAX_VALUE);
        }
    }

    public final void flush() {
        if (rows.size() > 0) {
            try {
                handle();
            } finally {
                batch.clear();
            }
        }
    }
}
