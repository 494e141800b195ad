package org.bellvec.io.table;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.FileFault;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of a workbook's sheet, as a CSV file of it would have them, but with every digit of the numbers. */
final class SheetRows implements Rows {
    private static final int ROWS_BETWEEN_REPORTS = 1024;
    private static final char[] EMPTY = {};
    private static final Pattern WHOLE = Pattern.compile("-?[1-9]\\d*+");
    private static final Pattern ERROR = Pattern.compile("#(N/A|[A-Z_/0]++[!?])");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** A number format that shows a date or a time, outside its quoted, bracketed and escaped parts. */
    private static final Pattern DATE = Pattern.compile(
            "(?i)(?:\"[^\"]*+\"|\\[[^]]*+]|\\\\.|(?!yy|mm|dd|d/m|m/d)[^\"\\[\\\\])*+(yy|mm|dd|d/m|m/d)");

    private final Path file;
    private final String sheet;
    private final WorkbookSurvey survey;
    private final ProgressListener progress;
    private final Iterator<Row> rows;
    private final MergedCells merged;
    private final CsvRow row = new CsvRow();

    SheetRows(Path file, Sheet sheet, WorkbookSurvey survey, ProgressListener progress) throws FileFault {
        this.file = file;
        this.sheet = sheet.getName();
        this.survey = survey;
        this.progress = progress;
        merged = survey.mergedCells(sheet);
        try {
            rows = sheet.openStream().iterator();
        } catch (IOException | RuntimeException e) {
            throw Workbook.unreadable(file);
        }
    }

    @Override
    public @Nullable CsvRow next() throws FileFault {
        if (row.line() % ROWS_BETWEEN_REPORTS == 0) {
            progress.onProgress("Reading", 0);
        }
        try {
            if (!rows.hasNext()) {
                return null;
            }
            Row cells = rows.next();
            // Rows need not carry their numbers.
            row.begin(Math.max(cells.getRowNum(), row.line() + 1));
            merged.fill(cells).forEach(this::add);
        } catch (RuntimeException e) {
            throw Workbook.unreadable(file);
        }
        row.end();
        return row;
    }

    private void add(@Nullable Cell cell) {
        if (cell == null) {
            row.add(EMPTY);
            return;
        }
        String raw = Objects.requireNonNullElse(cell.getRawValue(), "");
        boolean isFormula = cell.getType() == CellType.FORMULA;
        if (cell.getType() == CellType.ERROR || (isFormula && ERROR.matcher(raw).matches())) {
            addFault(cell, "holds the error " + FileFault.quoted(raw));
        } else if (isFormula && survey.isPlaceholder(raw)) {
            addFault(
                    cell,
                    "has a formula without a value. Open the workbook in a spreadsheet, recalculate it and save it");
        } else if (cell.getValue() instanceof Boolean flag) {
            row.add((flag ? "TRUE" : "FALSE").toCharArray());
        } else if (!(cell.getValue() instanceof Number)) {
            row.add(unescaped(raw).toCharArray());
        } else if (isDate(cell)) {
            LocalDateTime time = cell.asDate();
            row.add((time.toLocalTime().equals(LocalTime.MIDNIGHT)
                            ? time.toLocalDate().toString()
                            : time.toString())
                    .toCharArray());
        } else if (WHOLE.matcher(raw).matches()) {
            row.add(raw.toCharArray());
        } else {
            row.add(Double.parseDouble(raw), false);
        }
    }

    private void addFault(Cell cell, String cause) {
        row.addFault(() -> new FileFault(
                file, "the cell " + cell.getAddress() + " of the sheet " + FileFault.quoted(sheet) + " " + cause));
    }

    /** A spreadsheet turns a typed 1/3 into a date, whose number of days must not pass for an amount. */
    private static boolean isDate(Cell cell) {
        return cell.getDataFormatString() != null
                && DATE.matcher(cell.getDataFormatString()).lookingAt();
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
    }

    @Override
    public long failedLine() {
        return row.line();
    }

    @Override
    public void close() {}
}
