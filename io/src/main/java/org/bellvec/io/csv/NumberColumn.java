package org.bellvec.io.csv;

import java.util.function.IntToDoubleFunction;
import org.bellvec.io.format.Tally;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.table.CsvTable;
import org.jspecify.annotations.Nullable;

/** A column's numbers by row, kept beside the log of the rows. */
final class NumberColumn {
    private final int field;
    private final boolean needed;
    private final Tally numbers = new Tally();
    private @Nullable FileFault fault;
    private boolean begun;
    private boolean numeric;

    /** A column that is not needed may hold anything, and its first fault waits until it is asked for. */
    NumberColumn(int field, boolean needed) {
        this.field = field;
        this.needed = needed;
    }

    void read(CsvTable table, int row) throws FileFault {
        if (needed) {
            numbers.add(row, table.number(field));
        } else if (fault == null || (!begun && !table.isEmpty(field))) {
            begun |= !table.isEmpty(field);
            try {
                numbers.add(row, table.numberApart(field));
                numeric = true;
            } catch (FileFault e) {
                fault = fault == null ? e : fault;
            }
        }
    }

    /** Whether the first cell that holds anything holds a number. */
    boolean isNumeric() {
        return needed || numeric;
    }

    IntToDoubleFunction byRow() throws FileFault {
        if (fault != null) {
            throw fault;
        }
        return numbers::get;
    }
}
