package org.bellvec.io.csv;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.Column;

/** The columns of a model's tables, under the usual names or the user's own. */
final class ModelColumns {
    static final Column STATE = Column.required("state", "idstatefrom", "from")
            .orElse(
                    "from_state",
                    "state_from",
                    "current_state",
                    "source_state",
                    "source",
                    "src",
                    "idstate",
                    "state_id",
                    "s");
    static final Column ACTION = Column.optional("action", "idaction").orElse("action_name", "action_id", "a");
    static final Column NEXT = Column.required("next_state", "idstateto", "to")
            .orElse(
                    "to_state",
                    "state_to",
                    "state_next",
                    "new_state",
                    "next_state_id",
                    "target_state",
                    "target",
                    "destination",
                    "dst",
                    "successor",
                    "next",
                    "s'",
                    "s_next",
                    "s_prime");
    static final Column PROBABILITY =
            Column.required("probability", "prob", "p").orElse("transition_probability", "probabilities");
    static final Column LOWER = Column.required("lower")
            .orElse("lower_bound", "lower_probability", "probability_lower", "p_lower", "p_min");
    static final Column UPPER = Column.required("upper")
            .orElse("upper_bound", "upper_probability", "probability_upper", "p_upper", "p_max");
    static final Column RATE = Column.required("rate").orElse("rates", "transition_rate", "intensity");
    static final Column REWARD_RATE = Column.optional("reward_rate", "cost_rate");
    static final Column REWARD = Column.optional("reward", "cost").orElse("rewards", "costs", "r");
    static final Column STEP = Column.optional("step", "stage");

    private static final List<Column> ALL =
            List.of(STATE, ACTION, NEXT, PROBABILITY, LOWER, UPPER, RATE, REWARD, REWARD_RATE, STEP);

    /** The key of columns that mean nothing to a reader, whatever their names suggest. */
    private static final Column OTHER = Column.optional("other");

    private final List<String> otherNames = new ArrayList<>();
    private final Map<Column, String> ownNames = new HashMap<>();
    private boolean ownNameIsCost;

    /** The keys are usual names. */
    ModelColumns(Path file, Map<String, String> given) throws FileFault {
        this(
                file,
                given,
                ALL,
                "state, action, next_state, probability, lower, upper, rate, reward, cost, reward_rate, cost_rate, step");
    }

    /** For another kind of table, whose columns the listing names. Every kind has those of {@link Endings}. */
    ModelColumns(Path file, Map<String, String> given, List<Column> all, String listing) throws FileFault {
        for (Map.Entry<String, String> entry : given.entrySet()) {
            if (OTHER.matches(entry.getKey())) {
                otherNames.add(entry.getValue());
                otherNames.addAll(List.of(entry.getValue().split("\\+", -1)));
                continue;
            }
            Column column = Stream.concat(all.stream(), Endings.COLUMNS.stream())
                    .filter(each -> each.matches(entry.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new FileFault(
                            file,
                            "--columns takes " + listing + ", done, terminated, truncated and other, not "
                                    + FileFault.quoted(entry.getKey())));
            name(file, column, entry.getValue());
            ownNameIsCost |= isCost(entry.getKey());
        }
    }

    void name(Path file, Column column, String own) throws FileFault {
        if (ownNames.containsKey(column)) {
            throw new FileFault(file, "two columns are named as '" + column.name() + "'. Name one");
        }
        if (ownNames.values().stream().anyMatch(Column.required(own)::matches)) {
            throw new FileFault(file, "the column " + FileFault.quoted(own) + " is named for two purposes");
        }
        ownNames.put(column, own);
    }

    /** For the table of transitions, which must have each column that the user named. */
    Column exactly(Column usual) {
        String own = ownNames.get(usual);
        return own == null ? usual.without(ownNames.values()).without(otherNames) : Column.required(own);
    }

    /** As {@link #exactly}, for one of {@link Endings}. A named ending replaces both usual ones, and one that is paid still ends. */
    Column ending(Column usual) {
        if (isNamed(usual)) {
            return exactly(usual);
        }
        if (namesEnding() && !usual.equals(Endings.TRUNCATED)) {
            return new Column(usual.name(), false, List.of());
        }
        Map<Column, String> taken = new HashMap<>(ownNames);
        taken.remove(REWARD);
        return usual.without(taken.values()).without(otherNames);
    }

    private boolean namesEnding() {
        return isNamed(Endings.DONE) || isNamed(Endings.TERMINATED);
    }

    /** Whether an unread column of this name is known to end no episode. */
    boolean isKnownNoEnding(String header) {
        return otherNames.stream().anyMatch(Column.optional(header)::matches)
                || Endings.TRUNCATED.matches(header)
                || (namesEnding() && Endings.COLUMNS.stream().anyMatch(column -> column.matches(header)));
    }

    boolean isNamed(Column usual) {
        return ownNames.containsKey(usual);
    }

    /** Whether a table of this kind would read a header as something else than rewards. */
    static boolean isReserved(String header, RowKind kind) {
        Stream<Column> weights =
                kind == RowKind.PROBABILITIES ? Stream.of(PROBABILITY) : Stream.of(PROBABILITY, LOWER, UPPER, RATE);
        return Stream.of(Stream.of(STATE, ACTION, NEXT, STEP), Endings.COLUMNS.stream(), weights)
                .flatMap(columns -> columns)
                .anyMatch(column -> column.matches(header));
    }

    /**
     * The column that shows the table's kind: the one that the user named, or else the first that it has of probabilities, intervals
     * and rates. So a table of probabilities may use the other names for anything.
     */
    Column weight(boolean intervalsFirst) {
        if (isNamed(LOWER) || isNamed(UPPER)) {
            return isNamed(PROBABILITY) && !intervalsFirst ? exactly(PROBABILITY) : exactly(LOWER);
        }
        if (isNamed(RATE)) {
            return exactly(RATE);
        }
        List<Column> kinds =
                new ArrayList<>(isNamed(PROBABILITY) ? List.of(PROBABILITY) : List.of(PROBABILITY, LOWER, RATE));
        if (intervalsFirst) {
            kinds.addFirst(LOWER);
        }
        return new Column(
                exactly(PROBABILITY).name(),
                true,
                kinds.stream()
                        .flatMap(column -> exactly(column).ranks().stream())
                        .toList());
    }

    /** From the header of the {@link #weight}. */
    RowKind kind(String weight) {
        if (exactly(LOWER).matches(weight)) {
            return RowKind.INTERVALS;
        }
        return exactly(RATE).matches(weight) ? RowKind.RATES : RowKind.PROBABILITIES;
    }

    /** For the table of rewards, which may have the user's name or a usual one. */
    Column eitherName(Column usual) {
        Column rest = usual.without(ownNames.values());
        String own = ownNames.get(usual);
        return own == null ? rest : rest.preferring(own);
    }

    /** Whether a reward column under this header holds costs. */
    boolean holdsCosts(String header) {
        return ownNameIsCost || isCost(header) || Selection.namesCosts(header);
    }

    private static boolean isCost(String name) {
        return Column.required("cost", "costs", "cost_rate").matches(name);
    }
}
