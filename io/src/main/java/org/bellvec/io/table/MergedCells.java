package org.bellvec.io.table;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Follows a sheet's rows, and gives a cell that is merged down a column to each row that it spans. */
final class MergedCells {
    /** Longer text is a remark, and repeating it could take hours. */
    private static final int LONGEST_REPEATED = 1000;

    private record Span(Cell top, int lastRow) {}

    private final Map<CellAddress, Integer> lastRows;
    private final Map<Integer, Span> byColumn = new HashMap<>();

    /** Takes the last row of each merged range, from 0, by its first cell. */
    MergedCells(Map<CellAddress, Integer> lastRows) {
        this.lastRows = lastRows;
    }

    /** A row without a value of its own stays empty. */
    List<@Nullable Cell> fill(Row row) {
        List<@Nullable Cell> cells = new ArrayList<>();
        row.forEach(cells::add);
        byColumn.values().removeIf(span -> span.lastRow < row.getRowNum() - 1);
        if (!byColumn.isEmpty() && cells.stream().anyMatch(MergedCells::hasValue)) {
            byColumn.forEach((column, span) -> {
                cells.addAll(Collections.nCopies(Math.max(0, column + 1 - cells.size()), null));
                cells.set(column, span.top);
            });
        }
        if (!lastRows.isEmpty()) {
            row.forEach(this::openSpan);
        }
        return cells;
    }

    private void openSpan(@Nullable Cell cell) {
        Integer lastRow = cell == null ? null : lastRows.get(cell.getAddress());
        if (cell != null && lastRow != null && cell.getText().length() <= LONGEST_REPEATED) {
            byColumn.put(cell.getColumnIndex(), new Span(cell, lastRow));
        }
    }

    private static boolean hasValue(@Nullable Cell cell) {
        return cell != null && !cell.getText().isEmpty();
    }
}
