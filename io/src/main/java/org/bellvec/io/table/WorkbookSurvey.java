package org.bellvec.io.table;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import it.unimi.dsi.fastutil.ints.Int2LongOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.Inflation;
import org.bellvec.io.source.Metered;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.Sheet;

/**
 * One pass over a workbook's parts before fastexcel reads them. That library tests no checksum, allocates as far as any address or
 * index says, does not tell a formula without a value from one that gives empty text, and does not see merged cells.
 */
final class WorkbookSurvey {
    private static final int DEEPEST = 100;

    /** Excel's own limit for a cell. */
    private static final int LONGEST_TEXT = 32_767;

    /** The library pads each row to the widest so far, and tries each array formula on each cell. */
    private static final long MOST_WORK = 1L << 30;

    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z]{1,3}\\d{1,7}");

    private final Path file;
    private final long stored;
    private final Runnable onRead;
    private final IntArrayList sharedLengths = new IntArrayList();
    private final Int2LongOpenHashMap sharedUses = new Int2LongOpenHashMap();

    /** The file of each sheet by its id, and by that file the merged ranges that span rows. */
    private final Map<String, String> sheetFiles = new HashMap<>();

    private final Map<String, Map<CellAddress, Integer>> merges = new HashMap<>();
    private long inflated;
    private boolean hasStyles;
    private boolean recalculatesOnLoad;
    private boolean hasResults;
    private boolean lacksResults;

    /** Damage is any exception but a {@link FileFault}, which is a limit. */
    WorkbookSurvey(Path file, byte[] bytes, Runnable onRead) throws IOException {
        this.file = file;
        this.onRead = onRead;
        stored = bytes.length;
        try (ZipFile zip = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(bytes))
                .get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                survey(zip, entry);
            }
        }
        for (int index : sharedUses.keySet().toIntArray()) {
            grow(sharedUses.get(index) * sharedLengths.getInt(index));
        }
    }

    MergedCells mergedCells(Sheet sheet) {
        return new MergedCells(merges.getOrDefault(sheetFiles.get(sheet.getId()), Map.of()));
    }

    private static String lastName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    boolean hasStyles() {
        return hasStyles;
    }

    /** Whether a formula's value is only a placeholder. Programs that do not calculate leave it empty, or write 0 for all. */
    boolean isPlaceholder(String value) {
        return value.isEmpty() ? lacksResults : recalculatesOnLoad && !hasResults && value.equals("0");
    }

    private void survey(ZipFile zip, ZipArchiveEntry entry) throws IOException {
        if (entry.getMethod() != ZipEntry.DEFLATED && entry.getMethod() != ZipEntry.STORED) {
            throw new ZipException();
        }
        CRC32 checksum = new CRC32();
        long before = inflated;
        try (InputStream content = new Metered(new CheckedInputStream(zip.getInputStream(entry), checksum), read -> {
            onRead.run();
            grow(before + read - inflated);
        })) {
            try {
                XMLInputFactory factory = new InputFactoryImpl();
                factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
                factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
                new Part(lastName(entry.getName())).read(factory.createXMLStreamReader(content));
            } catch (XMLStreamException notXml) {
                // It may be a picture. If the library needs it, that has the same parser, and stops at the same place.
            }
            content.transferTo(OutputStream.nullOutputStream());
        }
        if (checksum.getValue() != entry.getCrc()) {
            throw new ZipException();
        }
    }

    private void grow(long bytes) throws FileFault {
        inflated += bytes;
        require(Inflation.TEXT.allows(inflated, stored), Inflation.TEXT.refusal());
    }

    private void require(boolean withinLimit, String otherwise) throws FileFault {
        if (!withinLimit) {
            throw new FileFault(file, "the workbook" + otherwise + ". Save the sheet as \"CSV UTF-8\"");
        }
    }

    /** The counts of one XML file. */
    private final class Part {
        private final String name;
        private final StringBuilder text = new StringBuilder();
        private int depth;
        private long rows;
        private long cells;
        private long widest;
        private long arrayFormulas;
        private String type = "";
        private String value = "";
        private boolean isFormula;

        Part(String name) {
            this.name = name;
        }

        void read(XMLStreamReader xml) throws XMLStreamException, IOException {
            while (xml.hasNext()) {
                switch (xml.next()) {
                    case XMLStreamConstants.START_ELEMENT -> start(xml);
                    case XMLStreamConstants.END_ELEMENT -> end(xml.getLocalName());
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA -> text.append(xml.getText());
                    default -> {}
                }
            }
        }

        private void start(XMLStreamReader xml) throws IOException {
            require(++depth <= DEEPEST, " nests its XML past the limit of " + DEEPEST + " levels");
            switch (xml.getLocalName()) {
                case "styleSheet" -> hasStyles = true;
                case "calcPr" -> recalculatesOnLoad = List.of("1", "true").contains(attribute(xml, "fullCalcOnLoad"));
                case "Relationship" -> {
                    if (name.equals("workbook.xml.rels")) {
                        sheetFiles.put(attribute(xml, "Id"), lastName(attribute(xml, "Target")));
                    }
                }
                case "mergeCell" -> merge(attribute(xml, "ref").split(":", -1));
                case "row" -> rows++;
                case "c" -> startCell(attribute(xml, "r"), attribute(xml, "t"));
                case "si", "v" -> text.setLength(0);
                case "f" -> {
                    isFormula = true;
                    arrayFormulas += attribute(xml, "t").equals("array") ? 1 : 0;
                }
                default -> {}
            }
            require(
                    rows * widest + arrayFormulas * cells <= MOST_WORK,
                    " has too many rows for its width, or too many array formulas");
        }

        private void merge(String[] corners) {
            if (corners.length == 2 && Stream.of(corners).allMatch(ADDRESS.asMatchPredicate())) {
                merges.computeIfAbsent(name, _ -> new HashMap<>())
                        .put(new CellAddress(corners[0]), new CellAddress(corners[1]).getRow());
            }
        }

        private void startCell(String address, String cellType) throws ZipException {
            if (ADDRESS.matcher(address).matches()) {
                widest = Math.max(widest, new CellAddress(address).getColumn());
            } else if (!address.isEmpty() && rows > 0) {
                throw new ZipException();
            }
            cells++;
            type = cellType;
            value = "";
            isFormula = false;
        }

        private void end(String element) throws FileFault {
            depth--;
            switch (element) {
                case "si" -> sharedLengths.add(text.length());
                case "v" -> {
                    require(text.length() <= LONGEST_TEXT, " has a value of over " + LONGEST_TEXT + " characters");
                    value = text.toString();
                    if (type.equals("s") && !value.isEmpty()) {
                        sharedUses.addTo(Integer.parseInt(value), 1);
                    }
                }
                case "c" -> {
                    lacksResults |= isFormula && value.isEmpty() && !type.equals("str");
                    hasResults |= isFormula && !value.isEmpty() && !value.equals("0");
                }
                default -> {}
            }
        }

        private static String attribute(XMLStreamReader xml, String name) {
            return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
        }
    }
}
