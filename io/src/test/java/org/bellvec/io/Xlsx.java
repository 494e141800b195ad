package org.bellvec.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes workbooks for tests, as ECMA-376 has them. */
final class Xlsx {
    private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

    private final Map<String, String> sheets = new TreeMap<>();
    private final List<String> strings = new ArrayList<>();
    private final StringBuilder listed = new StringBuilder();
    private final StringBuilder links = new StringBuilder();
    private String settings = "";

    /** Rows end at ';' and cells at ','. A cell that starts with '~' is the rest of its XML element. Style 1 is a date. */
    Xlsx sheet(String name, String state, String table) {
        StringBuilder xml = new StringBuilder("<worksheet><sheetData>");
        String[] rows = table.split(";", -1);
        for (int row = 1; row <= rows.length; row++) {
            xml.append("<row r='" + row + "'>");
            char column = 'A';
            for (String cell : rows[row - 1].split(",", -1)) {
                xml.append(cell.isEmpty() ? "" : "<c r='" + column + row + "' " + content(cell) + "</c>");
                column++;
            }
            xml.append("</row>");
        }
        int id = sheets.size() + 1;
        sheets.put("xl/s" + id + ".xml", xml + "</sheetData></worksheet>");
        listed.append("<sheet name='%s' state='%s' r:id='i%s'/>".formatted(name, state, id));
        links.append("<Relationship Id='i%s' Target='s%s.xml'/>".formatted(id, id));
        return this;
    }

    Xlsx sheet(String name, String table) {
        return sheet(name, "visible", table);
    }

    /** In the latest sheet. */
    Xlsx merging(String range) {
        sheets.computeIfPresent(
                "xl/s" + sheets.size() + ".xml",
                (_, xml) -> xml.replace("</worksheet>", "<mergeCell ref='" + range + "'/></worksheet>"));
        return this;
    }

    Xlsx recalculatedOnLoad() {
        settings = "<calcPr fullCalcOnLoad='1'/>";
        return this;
    }

    private String content(String cell) {
        if (cell.startsWith("~")) {
            return cell.substring(1);
        }
        if (cell.matches("-?\\d[\\d.E-]*")) {
            return "><v>" + cell + "</v>";
        }
        strings.add("<si><t>" + cell + "</t></si>");
        return "t='s'><v>" + (strings.size() - 1) + "</v>";
    }

    Map<String, byte[]> parts() {
        Map<String, String> texts = new TreeMap<>(sheets);
        texts.put(
                "[Content_Types].xml",
                "<Types><Override PartName='/xl/t.xml' ContentType='" + TYPE + "sharedStrings+xml'/>"
                        + "<Override PartName='/xl/f.xml' ContentType='" + TYPE + "styles+xml'/></Types>");
        texts.put(
                "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets>"
                        + listed + "</sheets>" + settings + "</workbook>");
        texts.put("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
        texts.put("xl/t.xml", "<sst>" + String.join("", strings) + "</sst>");
        texts.put(
                "xl/f.xml",
                "<styleSheet><numFmt numFmtId='164' formatCode='0.0 \"mm\"'/>"
                        + "<cellXfs><xf numFmtId='0'/><xf numFmtId='16'/><xf numFmtId='164'/></cellXfs></styleSheet>");
        Map<String, byte[]> parts = new TreeMap<>();
        texts.forEach((name, text) -> parts.put(name, text.getBytes(UTF_8)));
        return parts;
    }

    Path write(Path file) throws IOException {
        return write(file, parts());
    }

    static Path write(Path file, Map<String, byte[]> parts) throws IOException {
        Files.deleteIfExists(file);
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (var part : parts.entrySet()) {
                ZipEntry entry = new ZipEntry(part.getKey());
                entry.setTime(0);
                zip.putNextEntry(entry);
                zip.write(part.getValue());
            }
        }
        return file;
    }
}
