package org.bellvec.io.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.FileSource;
import org.bellvec.io.source.SheetName;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Finds the sheet of an .xlsx file that holds a table. The file is held in memory, so there is nothing to close. */
final class Workbook {
    private static final int MOST_BYTES = 1 << 30;

    private final Path file;
    private final ProgressListener progress;
    private final WorkbookSurvey survey;
    private final List<Sheet> sheets;

    Workbook(Path file, ProgressListener progress) throws IOException {
        this.file = file;
        this.progress = progress;
        byte[] bytes;
        try (InputStream in = FileSource.open(SheetName.file(file), ProgressListener.NONE)) {
            bytes = in.readNBytes(MOST_BYTES);
        }
        if (bytes.length == MOST_BYTES) {
            throw new FileFault(file, "the workbook is past the limit of 1 GiB. Save the sheet as \"CSV UTF-8\"");
        }
        try {
            survey = new WorkbookSurvey(file, bytes, () -> progress.onProgress("Reading", 0));
            sheets = new ReadableWorkbook(
                            new ByteArrayInputStream(bytes), new ReadingOptions(survey.hasStyles(), false))
                    .getSheets()
                    .filter(sheet -> sheet.getName() != null)
                    .toList();
        } catch (FileFault | CancellationException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw unreadable(file);
        }
    }

    static FileFault unreadable(Path file) {
        return new FileFault(
                file,
                "this cannot be read as a workbook. It may be damaged, have a password, or be of another format."
                        + " Open it, and save it as an Excel Workbook (.xlsx) or as \"CSV UTF-8\"");
    }

    CsvTable open(HeaderSearch search) throws IOException {
        Optional<String> name = SheetName.sheet(file);
        Sheet sheet = name.isPresent() ? named(name.get()) : onlyFit(search);
        return new CsvTable(file, search.columns(), search.require(HeaderSearch.firstRows(rows(sheet))), rows(sheet));
    }

    private Sheet named(String name) throws FileFault {
        return sheets.stream()
                .filter(sheet -> sheet.getName().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new FileFault(
                        file, "there is no sheet " + FileFault.quoted(name) + " among " + listed(sheets)));
    }

    /** A sheet that nearly fits may be the one that was meant, with a misspelt heading, so it leaves the choice open. */
    private Sheet onlyFit(HeaderSearch search) throws IOException {
        List<Sheet> filled = new ArrayList<>();
        List<Sheet> likely = new ArrayList<>();
        Map<Sheet, Long> widths = new HashMap<>();
        for (Sheet sheet : sheets) {
            List<CsvHeader> rows =
                    sheet.getVisibility() == SheetVisibility.VISIBLE ? HeaderSearch.firstRows(rows(sheet)) : List.of();
            if (!rows.isEmpty()) {
                filled.add(sheet);
                widths.put(
                        sheet, rows.stream().mapToLong(CsvHeader::width).max().orElseThrow());
            }
            if (search.nearlyFits(rows)) {
                likely.add(sheet);
            }
        }
        if (filled.isEmpty()) {
            throw new FileFault(file, "the workbook's visible sheets are empty");
        }
        List<Sheet> open = likely.isEmpty() ? filled : likely;
        if (open.size() > 1) {
            Sheet suggested = likely.isEmpty()
                    ? Collections.max(open, Comparator.comparingLong(sheet -> widths.getOrDefault(sheet, 0L)))
                    : open.getFirst();
            throw new FileFault(
                    file,
                    (likely.isEmpty() ? "the columns that are needed are in none of" : "the table could be in any of")
                            + " the sheets " + listed(open) + ". Name one, as in "
                            + FileFault.quoted(file.getFileName() + "#" + suggested.getName()));
        }
        return open.getFirst();
    }

    private Rows rows(Sheet sheet) throws FileFault {
        return new SheetRows(file, sheet, survey, progress);
    }

    private static String listed(List<Sheet> some) {
        return FileFault.quoted(some.stream().map(Sheet::getName).collect(Collectors.joining(", ")));
    }
}
