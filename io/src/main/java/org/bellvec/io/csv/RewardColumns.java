package org.bellvec.io.csv;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.Selection;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvTable;

/**
 * Which columns of a table of transitions hold the rewards that the model pays, and which may hold others. In continuous time
 * {@code NAME} is paid at each event and {@code NAME_rate} per unit of time, and the two make up the rewards of one name.
 */
final class RewardColumns {
    private static final Pattern RATE_SUFFIX =
            Pattern.compile("(?<=.)([\\h_-]+(?i:rate)|Rate)$|(?i)(?<=^reward|^cost)rate$");

    /** The fields of one name's rewards, with −1 for one that the table lacks. */
    record Fields(String name, int each, int rate) {
        static final Fields NONE = new Fields("", -1, -1);

        boolean exists() {
            return each >= 0 || rate >= 0;
        }
    }

    private final CsvTable table;
    private final ModelColumns names;
    private final boolean continuous;

    RewardColumns(CsvTable table, ModelColumns names, RowKind kind) {
        this.table = table;
        this.names = names;
        continuous = kind == RowKind.RATES;
    }

    private static boolean namesRate(String header) {
        return RATE_SUFFIX.matcher(header).find();
    }

    private String nameOf(String header) {
        return continuous ? RATE_SUFFIX.matcher(header).replaceFirst("") : header;
    }

    /** For a table whose rewards do not come from a second one. */
    Fields paid(Selection selection) throws FileFault {
        if (selection.rewards().isEmpty()) {
            return usual(selection.optionalRewards());
        }
        String name = nameOf(selection.rewards().get());
        int each = table.indexOf(Column.optional(name));
        int rate = continuous ? table.indexOf(Column.optional(name + "_rate")) : -1;
        if (each >= 0 || rate >= 0) {
            return new Fields(nameOf(table.name(each >= 0 ? each : rate)), each, rate);
        }
        if (selection.asksForSteps()) {
            return Fields.NONE;
        }
        throw table.headerError("there is no column or file "
                + FileFault.quoted(selection.rewards().get()) + table.unusedColumnsNote("give the right name"));
    }

    private Fields usual(boolean optional) throws FileFault {
        Column each = names.exactly(ModelColumns.REWARD);
        Column rate = names.exactly(ModelColumns.REWARD_RATE);
        for (Column column : List.of(each, rate)) {
            if (column.required() && table.indexOf(column) < 0) {
                throw table.headerError("there is no column " + FileFault.quoted(column.name())
                        + table.unusedColumnsNote("give the right name"));
            }
        }
        List<String> headers = IntStream.concat(
                        IntStream.of(table.fieldsOf(each)),
                        continuous ? IntStream.of(table.fieldsOf(rate)) : IntStream.empty())
                .mapToObj(table::name)
                .toList();
        Optional<String> cost = headers.stream().filter(names::holdsCosts).findFirst();
        Optional<String> reward =
                headers.stream().filter(header -> !names.holdsCosts(header)).findFirst();
        if (headers.isEmpty() && !optional) {
            throw table.headerError((continuous
                            ? "there is no column 'reward_rate', 'cost_rate', 'reward' or 'cost', which this question needs. Give --rewards with a column's name"
                            : "there is no column 'reward', which this question needs. Give --rewards with a column's name or a second table")
                    + table.unusedColumnsNote("--rewards can name one"));
        }
        if (cost.isPresent() && reward.isPresent() && !optional) {
            throw table.headerError(
                    "the columns '" + reward.get() + "' and '" + cost.get()
                            + "' both mean 'reward'. Choose one with --rewards, or to count both, write the costs as negative rewards");
        }
        return cost.isPresent() == reward.isPresent()
                ? Fields.NONE
                : new Fields(
                        cost.isPresent() ? "cost" : "reward",
                        table.indexOf(each),
                        continuous ? table.indexOf(rate) : -1);
    }

    /** Those of all named columns but the used ones. */
    List<Fields> others(List<Integer> used) {
        Map<String, Fields> byKey = new LinkedHashMap<>();
        for (int field = 0; field < table.fields(); field++) {
            String header = table.name(field);
            if (!used.contains(field) && !table.isIndex(field)) {
                String name = CellText.unescape(nameOf(header));
                Fields known = byKey.getOrDefault(Column.key(name), new Fields(name, -1, -1));
                boolean isRate = continuous && namesRate(header);
                if ((isRate ? known.rate : known.each) < 0) {
                    byKey.put(
                            Column.key(name),
                            new Fields(known.name, isRate ? known.each : field, isRate ? field : known.rate));
                }
            }
        }
        return List.copyOf(byKey.values());
    }
}
