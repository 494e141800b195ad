package org.bellvec.io.csv;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.LabelTable;
import org.bellvec.offline.LogBuilder;
import org.bellvec.offline.LoggedEpisodes;
import org.bellvec.offline.TransitionLog;
import org.bellvec.runtime.Lookalikes;

/** Streams a log whose states are labels. It holds no row, so each pass reads the file again. */
public final class LabelledLogReader {
    private static final int STATES_NAMED = 10;

    private final Path file;
    private final Reading reading;
    private final LabelTable states = new LabelTable();
    private final LabelTable actions = new LabelTable();
    private final BitSet finalStates = new BitSet();
    private int[] statePlace = {};
    private int[] actionPlace = {};
    private boolean weighted;
    private boolean holdsCosts;
    private long rowCount;

    public LabelledLogReader(Path file, Reading reading) {
        this.file = file;
        this.reading = reading;
    }

    public TransitionLog count() throws IOException {
        LogBuilder builder = new LogBuilder();
        DeadEnds deadEnds = new DeadEnds();
        Resets resets = new Resets();
        UnmarkedLimit limit = new UnmarkedLimit();
        Optional<String> plainDone;
        try (LogRows rows = LogRows.open(file, reading, true)) {
            weighted = rows.isWeighted();
            holdsCosts = rows.holdsCosts();
            plainDone = rows.endings.unqualified();
            rowCount = pass(rows, (step, state, action, reward, next, done, _) -> {
                if (step == 0) {
                    builder.start(state);
                }
                deadEnds.add(state, next, done || rows.endings.isCut());
                if (!done && rows.endings.isCut()) {
                    resets.addCut(new LoggedPair(state, action), next);
                }
                limit.add(step, state, action, rows.done);
                builder.add(state, action, reward, next, done);
            });
            if (rowCount == 0) {
                throw new FileFault(file, "there are no rows below the header");
            }
            rows.finish();
            requireFinalStates();
            refuseLookalikes(deadEnds);
            if (!rows.endings.areMarked()) {
                refuseUnmarked(deadEnds.find());
            }
        }
        LabelTable.Order stateOrder = states.order();
        LabelTable.Order actionOrder = actions.order();
        statePlace = stateOrder.placeOfId();
        actionPlace = actionOrder.placeOfId();
        TransitionLog log = builder.holdsCosts(holdsCosts)
                .build(stateOrder.labels(), id -> statePlace[id], actionOrder.labels(), id -> actionPlace[id]);
        try (LoggedMoves moves = new LoggedMoves(log, statePlace, actionPlace)) {
            resets.refuse(file, moves);
            if (plainDone.isPresent()) {
                limit.refuse(file, moves, plainDone.get());
            }
        }
        return log;
    }

    /** Whether the log that was counted has episodes and logging probabilities. */
    public boolean isWeighted() {
        return weighted;
    }

    /** Gives the counted log's steps again, with its own numbers for states and actions. */
    public void replay(LoggedEpisodes.Visitor visitor) throws IOException {
        long rows;
        try (LogRows again = LogRows.open(file, reading, true)) {
            rows = pass(again, (step, state, action, reward, next, done, probability) -> {
                if (step >= 0 && states.size() == statePlace.length && actions.size() == actionPlace.length) {
                    visitor.visit(
                            step, statePlace[state], actionPlace[action], reward, statePlace[next], done, probability);
                }
            });
        }
        if (rows != rowCount || states.size() != statePlace.length || actions.size() != actionPlace.length) {
            throw new FileFault(file, "the file has changed since it was first read");
        }
    }

    /** Leaves out the rows of final states. Any others that follow one in its episode get the step −1. */
    private long pass(LogRows rows, LoggedEpisodes.Visitor visitor) throws IOException {
        long count = 0;
        boolean over = false;
        for (int next = 0; rows.next(); count++) {
            int state = intern(rows, rows.stateField);
            if (rows.step > 0 && state != next) {
                throw rows.broken(states.text(state), states.text(next));
            }
            if (rows.step == 0 && finalStates.get(state)) {
                throw rows.table.error("an episode begins in " + FileFault.quoted(states.text(state))
                        + ", where --until says that episodes end. Leave that episode out");
            }
            // What follows an ending does not matter, and logs often leave it out.
            boolean endsHere = rows.done || finalStates.get(state);
            next = endsHere && rows.table.isEmpty(rows.nextField) ? state : intern(rows, rows.nextField);
            over = finalStates.get(state) || (over && rows.step > 0);
            if (!finalStates.get(state)) {
                visitor.visit(
                        over ? -1 : rows.step,
                        state,
                        actions.intern(rows.table, rows.actionField),
                        rows.reward,
                        next,
                        rows.done || finalStates.get(next),
                        rows.probability);
            }
        }
        return count;
    }

    private int intern(LogRows rows, int field) throws FileFault {
        int known = states.size();
        int state = states.intern(rows.table, field);
        if (state == known && !reading.until.isEmpty() && reading.until.contains(states.text(state))) {
            finalStates.set(state);
        }
        return state;
    }

    private void requireFinalStates() throws FileFault {
        Set<String> missing = new TreeSet<>(reading.until);
        finalStates.stream().mapToObj(states::text).forEach(missing::remove);
        if (!missing.isEmpty()) {
            throw new FileFault(
                    file,
                    "--until: the log has no state "
                            + FileFault.quoted(missing.iterator().next()));
        }
    }

    private void refuseUnmarked(List<Integer> deadEnds) throws FileFault {
        if (!deadEnds.isEmpty()) {
            String labels = Stream.concat(
                            finalStates.stream().boxed(), deadEnds.stream().limit(STATES_NAMED))
                    .map(states::text)
                    .collect(Collectors.joining(",", "", deadEnds.size() > STATES_NAMED ? ",..." : ""));
            throw new FileFault(
                    file,
                    "the state " + FileFault.quoted(states.text(deadEnds.getFirst()))
                            + " is entered often and never left, and no column says where episodes end."
                            + " If they end there, give --until " + labels
                            + ". If the log merely stops there, add a column 'done' that is false");
        }
    }

    private void refuseLookalikes(DeadEnds deadEnds) throws FileFault {
        Optional<Lookalikes.Pair> found = states.allPlainNumbers()
                ? Optional.empty()
                : Lookalikes.find(states.size(), states::text, id -> !deadEnds.isLeft(id));
        if (found.isPresent()) {
            throw new FileFault(
                    file,
                    "the state " + states.describe(found.get())
                            + ", and has no rows of its own. Spell them alike if they are one state, or rename one if not");
        }
    }
}
