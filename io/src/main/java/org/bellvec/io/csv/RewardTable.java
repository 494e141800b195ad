package org.bellvec.io.csv;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;
import org.bellvec.io.table.LabelTable;
import org.bellvec.runtime.Lookalikes;
import org.bellvec.runtime.TransitionBuffer;

/** A second table, with a reward for each state, pair or transition of the first, as its columns show. */
final class RewardTable {
    /** Stands for a column that the table lacks. */
    private static final int ANY = -1;

    private final Path file;
    private final TransitionRows rows;

    /** Numbers each key from the number of its prefix and its last part: step, state, action, next state. */
    private final Long2IntOpenHashMap keys = new Long2IntOpenHashMap();

    private final Int2DoubleOpenHashMap rewards = new Int2DoubleOpenHashMap();

    /** The keys of the states or pairs that have transitions. */
    private final BitSet available = new BitSet();

    private List<String> unusedColumns = List.of();
    private boolean byStep;
    private boolean byAction;
    private boolean byNext;
    private boolean holdsCosts;

    private RewardTable(Path file, TransitionRows rows) {
        this.file = file;
        this.rows = rows;
    }

    static RewardTable read(Path file, ModelColumns names, TransitionRows rows, CsvTable first) throws IOException {
        Column step = names.eitherName(ModelColumns.STEP);
        Column state = names.eitherName(ModelColumns.STATE);
        Column action = names.eitherName(ModelColumns.ACTION);
        Column next = names.eitherName(ModelColumns.NEXT).asOptional();
        Column reward = names.eitherName(ModelColumns.REWARD).asRequired();
        RewardTable result = new RewardTable(file, rows);
        try (CsvTable table = CsvTable.open(file, step, state, action, next, reward)) {
            table.follow(first);
            result.unusedColumns = IntStream.of(table.unusedFields())
                    .filter(field -> !table.isIndex(field))
                    .mapToObj(table::name)
                    .toList();
            result.holdsCosts = names.holdsCosts(table.name(table.indexOf(reward)));
            result.readRows(
                    table,
                    table.indexOf(step),
                    table.indexOf(state),
                    table.indexOf(action),
                    table.indexOf(next),
                    table.indexOf(reward));
        }
        result.requireComplete();
        return result;
    }

    private void readRows(
            CsvTable table, int stepField, int stateField, int actionField, int nextField, int rewardField)
            throws IOException {
        byStep = stepField >= 0;
        byAction = actionField >= 0;
        byNext = nextField >= 0;
        if (byStep && !rows.byStep()) {
            throw table.headerError("the rewards differ by step, but " + rows.file() + " has no column 'step'");
        }
        if (byAction && rows.actions().size() == 0) {
            throw table.headerError("the rewards differ by action, but " + rows.file() + " has no column 'action'");
        }
        TransitionBuffer buffer = rows.buffer();
        for (int row = 0; row < buffer.size(); row++) {
            available.set(pairKey(buffer.step(row), buffer.state(row), buffer.action(row)));
        }
        int knownStates = rows.states().size();
        BitSet likeKeys = new BitSet();
        if (!byAction || !byNext) {
            IntStream.of(table.unusedFields()).forEach(likeKeys::set);
        }
        Set<String> labels = likeKeys.isEmpty() ? Set.of() : labelsOfMissingKeys();
        while (table.next()) {
            for (int field = likeKeys.nextSetBit(0); field >= 0; field = likeKeys.nextSetBit(field + 1)) {
                likeKeys.set(field, !table.isEmpty(field) && labels.contains(table.label(field)));
            }
            int step = byStep ? table.wholeNumber(stepField) : ANY;
            int state = rows.states().intern(table, stateField);
            int action = byAction ? rows.actions().intern(table, actionField) : ANY;
            int next = byNext ? rows.states().intern(table, nextField) : ANY;
            double reward = table.number(rewardField);
            int pair = pairKey(step, state, action);
            // A table by state may well list the terminal ones, but what they pay would never be earned.
            boolean paysNothing = !byAction && reward == 0 && state < knownStates;
            if (!(available.get(pair) || paysNothing) || next >= knownStates) {
                throw table.error(describe(step, state, action, next) + " has a reward, but no row in " + rows.file()
                        + lookalikeNote(rows.states(), state) + lookalikeNote(rows.actions(), action)
                        + lookalikeNote(rows.states(), next));
            }
            int key = key(pair, next);
            if (rewards.containsKey(key)) {
                throw table.error(describe(step, state, action, next) + " comes twice"
                        + table.unusedColumnsNote("if one tells these rows apart, name it with --columns"));
            }
            rewards.put(key, reward);
        }
        if (!likeKeys.isEmpty() && !rewards.isEmpty()) {
            throw table.headerError("the column " + FileFault.quoted(table.name(likeKeys.nextSetBit(0)))
                    + " holds only names of " + (byAction ? "states" : byNext ? "actions" : "states or actions")
                    + ". If the rewards depend on it, call it 'action' or 'next_state'. If not, remove it");
        }
    }

    /** A column of nothing but these is likely a key under another name, and ignoring it would pay its rewards too widely. */
    private Set<String> labelsOfMissingKeys() {
        Set<String> labels = new HashSet<>();
        IntStream.range(0, byAction ? 0 : rows.actions().size())
                .forEach(id -> labels.add(rows.actions().text(id)));
        IntStream.range(0, byNext ? 0 : rows.states().size())
                .forEach(id -> labels.add(rows.states().text(id)));
        return labels;
    }

    private static String lookalikeNote(LabelTable labels, int suspect) {
        return Lookalikes.find(labels.size(), labels::text, id -> id == suspect)
                .map(pair -> ". " + labels.describe(pair))
                .orElse("");
    }

    private void requireComplete() throws FileFault {
        TransitionBuffer buffer = rows.buffer();
        for (int row = 0; row < buffer.size(); row++) {
            if (buffer.probability(row) > 0 && !rewards.containsKey(keyOf(row))) {
                throw new FileFault(
                        file,
                        "there is no reward for "
                                + describe(buffer.step(row), buffer.state(row), buffer.action(row), buffer.next(row))
                                + ", which is on line " + buffer.line(row) + " of " + rows.file()
                                + ". Give it a row, with 0 if it pays nothing");
            }
        }
    }

    List<String> unusedColumns() {
        return unusedColumns;
    }

    boolean holdsCosts() {
        return holdsCosts;
    }

    /** The reward of a row of the first table. */
    double rewardOf(int row) {
        return rewards.get(keyOf(row));
    }

    private int keyOf(int row) {
        TransitionBuffer buffer = rows.buffer();
        int pair = pairKey(buffer.step(row), buffer.state(row), buffer.action(row));
        return key(pair, byNext ? buffer.next(row) : ANY);
    }

    private int pairKey(int step, int state, int action) {
        return key(key(key(ANY, byStep ? step : ANY), state), byAction ? action : ANY);
    }

    private int key(int prefix, int part) {
        return keys.computeIfAbsent(((long) prefix << Integer.SIZE) | Integer.toUnsignedLong(part), _ -> keys.size());
    }

    private String describe(int step, int state, int action, int next) {
        return "state " + FileFault.quoted(rows.states().text(state))
                + (byAction ? ", action " + FileFault.quoted(rows.actions().text(action)) : "")
                + (byNext ? ", next state " + FileFault.quoted(rows.states().text(next)) : "")
                + (byStep ? " at step " + step : "");
    }
}
