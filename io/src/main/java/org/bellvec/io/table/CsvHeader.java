package org.bellvec.io.table;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.bellvec.io.source.FileFault;

/**
 * The row that names a table's columns. It shows the separator, and whatever is above it is a title.
 *
 * @param side in a square matrix, the field that names each row's state; otherwise −1
 */
record CsvHeader(char separator, long line, List<String> names, int side) {
    static CsvHeader of(CsvRow row, char separator) {
        return new CsvHeader(
                separator,
                row.line(),
                IntStream.range(0, row.fields()).mapToObj(row::text).toList(),
                -1);
    }

    /** How many of its fields are filled. A title has few. */
    long width() {
        return names.stream().filter(name -> !name.isEmpty()).count();
    }

    /** The named fields along the top of a matrix. They follow its side, unless that comes last. */
    IntStream top() {
        return IntStream.range(side == names.size() - 1 ? 0 : side + 1, names.size())
                .filter(field -> field != side && !names.get(field).isEmpty());
    }

    /** The column's position, or −1. */
    int indexOf(Path file, Column column) throws FileFault {
        int[] found = column.fieldsIn(names);
        if (found.length > 1) {
            throw new FileFault(
                    file,
                    line,
                    "the columns '" + names.get(found[0]) + "' and '" + names.get(found[1]) + "' both mean '"
                            + column.name() + "'. Rename or remove one");
        }
        return found.length == 0 ? -1 : found[0];
    }
}
