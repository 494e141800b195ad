package org.bellvec.cli.plan;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.bellvec.cli.arguments.ParameterSweep;
import org.bellvec.io.PolicyFiles;
import org.bellvec.io.table.CellText;
import org.bellvec.io.table.Column;
import org.bellvec.io.table.CsvOutput;
import org.bellvec.model.Model;
import org.bellvec.planning.Solution;

/**
 * A sweep's policies as one table, with a first column for each swept parameter. Each waits in a temporary file, since its model
 * is gone before the table's columns and its name are known.
 */
final class SweepPolicies implements Closeable {
    /** A part of the state may share its name with a later column. */
    private record Heading(String name, int repeat) {}

    private record Piece(ParameterSweep.Point point, Path file, List<Heading> headings) {}

    private static final Heading PROBABILITY = new Heading("probability", 0);

    private final List<Path> files = new ArrayList<>();
    private final List<Piece> pieces = new ArrayList<>();
    /** Those of all pieces. */
    private final List<Heading> headings = new ArrayList<>();

    void add(ParameterSweep.Point point, Model model, Solution solution) throws IOException {
        Path file = Files.createTempFile("bellvec-sweep", ".csv");
        files.add(file);
        PolicyFiles.write(file, model, solution);
        List<Heading> own = new ArrayList<>();
        try (CsvReader<CsvRecord> reader = open(file)) {
            List<String> names = reader.iterator().next().getFields();
            for (String name : names) {
                own.add(new Heading(name, Collections.frequency(names.subList(0, own.size()), name)));
            }
        }
        int place = 0;
        for (Heading heading : own) {
            if (!headings.contains(heading)) {
                headings.add(place, heading);
            }
            place = headings.indexOf(heading) + 1;
        }
        pieces.add(new Piece(point, file, own));
    }

    private static CsvReader<CsvRecord> open(Path file) throws IOException {
        return CsvReader.builder().ofCsvRecord(Files.newBufferedReader(file));
    }

    boolean isEmpty() {
        return pieces.isEmpty();
    }

    void write(Path out, List<String> keys) throws IOException {
        List<String> header = new ArrayList<>();
        for (String key : keys) {
            boolean taken = headings.stream()
                    .anyMatch(heading -> Column.key(heading.name).equals(Column.key(key)));
            header.add(CellText.escape(taken ? "parameter_" + key : key));
        }
        headings.forEach(heading -> header.add(heading.name));
        CsvOutput.write(out, writer -> {
            writer.writeRecord(header);
            pieces.forEach(piece -> copy(piece, writer));
        });
    }

    private void copy(Piece piece, CsvWriter writer) {
        List<String> values =
                piece.point.values().values().stream().map(CellText::escape).toList();
        int[] fields = headings.stream().mapToInt(piece.headings::indexOf).toArray();
        try (CsvReader<CsvRecord> reader = open(piece.file)) {
            reader.stream().skip(1).forEach(row -> {
                List<String> cells = new ArrayList<>(values);
                for (int i = 0; i < fields.length; i++) {
                    cells.add(
                            fields[i] >= 0
                                    ? row.getField(fields[i])
                                    : headings.get(i).equals(PROBABILITY) ? "1.0" : "");
                }
                writer.writeRecord(cells);
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
    }
}
