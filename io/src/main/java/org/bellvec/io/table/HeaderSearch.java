package org.bellvec.io.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.bellvec.io.source.FileFault;

/** Looks among a table's first rows for one that names all required columns, or else for the top of a square matrix if one will do. */
record HeaderSearch(Path file, List<Column> columns, boolean takesMatrix) {
    /** How much of a file is searched. */
    static final int SEARCHED_BYTES = 1 << 20;

    private static final String SEPARATORS = ",;\t|";
    private static final int SEARCHED_ROWS = 100;

    /** In the beginning of a CSV file. */
    CsvHeader require(byte[] beginning) throws IOException {
        List<List<CsvHeader>> splits = new ArrayList<>();
        for (int i = 0; i < SEPARATORS.length(); i++) {
            splits.add(firstRows(beginning, SEPARATORS.charAt(i)));
            Optional<CsvHeader> found = named(splits.getLast());
            if (found.isPresent()) {
                return found.get();
            }
        }
        Optional<String> advice = ForeignTables.advice(file);
        if (advice.isPresent()) {
            throw new FileFault(file, advice.get());
        }
        if (isBinary(beginning)) {
            throw new NotATable(file);
        }
        return splits.stream()
                .flatMap(rows -> matrix(rows).stream())
                .findFirst()
                .orElseThrow(() -> lacking(splits.stream().flatMap(List::stream).toList()));
    }

    CsvHeader require(List<CsvHeader> rows) throws FileFault {
        return named(rows).or(() -> matrix(rows)).orElseThrow(() -> lacking(rows));
    }

    /** For a table in memory, which has its header apart. */
    CsvHeader require(CsvHeader header, Rows below) throws FileFault {
        if (missing(header).isEmpty()) {
            return header;
        }
        List<CsvHeader> rows = firstRows(below);
        rows.addFirst(header);
        return matrix(rows).orElseThrow(() -> lacking(List.of(header)));
    }

    /** Whether a row has more than half of the required columns, or is the top of a matrix. */
    boolean nearlyFits(List<CsvHeader> rows) {
        long required = columns.stream().filter(Column::required).count();
        return rows.stream().anyMatch(row -> 2L * missing(row).size() < required)
                || matrix(rows).isPresent();
    }

    private Optional<CsvHeader> named(List<CsvHeader> rows) {
        return rows.stream().filter(row -> missing(row).isEmpty()).findFirst();
    }

    private Optional<CsvHeader> matrix(List<CsvHeader> rows) {
        return takesMatrix ? MatrixHeader.find(rows) : Optional.empty();
    }

    private FileFault lacking(List<CsvHeader> rows) {
        String expected = "A header row must name the columns "
                + columns.stream().filter(Column::required).map(Column::name).collect(Collectors.joining(", "));
        CsvHeader nearest = rows.stream()
                .min(Comparator.<CsvHeader>comparingInt(row -> missing(row).size())
                        .thenComparingLong(row -> -row.width()))
                .orElse(null);
        if (nearest == null) {
            return new FileFault(file, "the file is empty. " + expected);
        }
        String found = String.join(", ", nearest.names());
        if (found.indexOf('\uFFFD') >= 0 || found.indexOf(0) >= 0) {
            return new FileFault(file, nearest.line(), CsvTable.NOT_UTF_8);
        }
        return new MissingColumn(
                file,
                nearest.line(),
                "there is no column " + String.join(" or ", missing(nearest)) + " among " + FileFault.quoted(found)
                        + ". " + expected);
    }

    private List<String> missing(CsvHeader row) {
        return columns.stream()
                .filter(column -> column.required() && column.fieldsIn(row.names()).length == 0)
                .map(column -> "'" + column.name() + "'")
                .toList();
    }

    /** Text in any encoding has no run of four zero bytes, and unless its units are wide, next to no control codes. */
    private static boolean isBinary(byte[] bytes) {
        int zeros = 0;
        int controls = 0;
        for (byte each : bytes) {
            zeros = each == 0 ? zeros + 1 : 0;
            controls += each > 0 && each < ' ' && !Character.isWhitespace(each) ? 1 : 0;
            if (zeros == 4) {
                return true;
            }
        }
        boolean wide = bytes.length > 1 && (bytes[0] ^ bytes[1]) == 1 && (bytes[0] | 1) == -1;
        return !wide && controls > 1 + bytes.length / 100;
    }

    static List<CsvHeader> firstRows(Rows source) throws FileFault {
        List<CsvHeader> rows = new ArrayList<>();
        for (CsvRow row = source.next(); row != null && rows.size() < SEARCHED_ROWS; row = source.next()) {
            if (!row.isEmptyFrom(0)) {
                rows.add(CsvHeader.of(row, ','));
            }
        }
        return rows;
    }

    private static List<CsvHeader> firstRows(byte[] beginning, char separator) throws IOException {
        List<CsvHeader> rows = new ArrayList<>();
        try (CsvReader<CsvRow> reader = new CsvRow.Filler().reader(new ByteArrayInputStream(beginning), separator)) {
            for (CsvRow row : reader) {
                if (!row.isEmptyFrom(0)) {
                    rows.add(CsvHeader.of(row, separator));
                }
                if (rows.size() == SEARCHED_ROWS) {
                    break;
                }
            }
        } catch (CsvParseException quotesDoNotFitThisSeparator) {
            return rows;
        }
        return rows;
    }
}
