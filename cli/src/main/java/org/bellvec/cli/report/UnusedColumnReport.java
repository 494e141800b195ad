package org.bellvec.cli.report;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.bellvec.io.table.Column;

/** Lists the columns of a command's tables that played no part, since one may be misspelt or mean more than its owner knows. */
public final class UnusedColumnReport {
    private final Set<String> columns = new LinkedHashSet<>();
    private final Set<String> usedKeys = new HashSet<>();

    public void add(String column) {
        columns.add(column);
    }

    /** These named rewards played a part after all. */
    public void use(Collection<String> rewardNames) {
        for (String name : rewardNames) {
            usedKeys.add(Column.key(name));
            usedKeys.add(Column.key(name + "_rate"));
        }
    }

    public List<String> names() {
        return columns.stream()
                .filter(column -> !usedKeys.contains(Column.key(column)))
                .toList();
    }

    public void describe(Report report) {
        List<String> names = names();
        report.field("unusedColumns", names);
        if (!names.isEmpty()) {
            report.caution(
                    "Unused",
                    (names.size() == 1 ? "the column " : "the columns ") + String.join(", ", names)
                            + " played no part");
        }
    }
}
