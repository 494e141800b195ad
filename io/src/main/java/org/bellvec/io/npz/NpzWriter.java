package org.bellvec.io.npz;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.bellvec.io.format.Losses;
import org.bellvec.io.format.MarkerWriter;
import org.bellvec.io.format.PlainRows;
import org.bellvec.io.format.RowKind;
import org.bellvec.io.format.TarOutput;
import org.bellvec.io.format.WrittenRewards;
import org.bellvec.model.Model;
import org.bellvec.model.StartDistribution;
import org.bellvec.runtime.AtomicFile;

/** Writes QuantEcon's pair form, with Q as the arrays of a CSR matrix. It passes over the model once for each array. */
final class NpzWriter {
    private static final String FORMAT = "NumPy's pair form";
    private static final int HEADER_BYTES = 128;

    private final ZipOutputStream zip;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private long offset;

    private NpzWriter(OutputStream out) {
        zip = new ZipOutputStream(out);
        zip.setLevel(Deflater.NO_COMPRESSION);
    }

    static List<String> write(Path file, Model model) throws IOException {
        RowKind.RATES.refuse(model, FORMAT);
        RowKind.INTERVALS.refuse(model, FORMAT);
        WrittenRewards rewards = new WrittenRewards(model, name -> name, true);
        PlainRows rows = new PlainRows(model, rewards.views(), FORMAT);
        AtomicFile.write(file, out -> new NpzWriter(out).writeArrays(model, rows, rewards.names()));
        List<String> notes = rows.notes();
        notes.addAll(rewards.notes());
        if (!Losses.isNumbered(model.stateLabels()) || !Losses.isNumbered(model.actionLabels())) {
            notes.add("for other tools, states and actions are numbered from 0, without their names");
        }
        if (model.holdsCosts()) {
            notes.add("for other tools, R holds the costs as they are: minimise them");
        }
        return notes;
    }

    private void writeArrays(Model model, PlainRows rows, List<String> rewardNames) throws IOException {
        for (int view = 0; view < Math.max(1, rows.views()); view++) {
            writeRewards(rows, view);
        }
        begin("s_indices", "<i4", rows.rows());
        rows.forEach((state, _, _) -> room().putInt(state));
        begin("a_indices", "<i4", rows.rows());
        rows.forEach((_, action, _) -> room().putInt(action));
        begin("data", "<f8", rows.entries());
        rows.forEach((_, _, row) -> {
            for (int i = 0; i < row.size(); i++) {
                room().putDouble(row.probability(i));
            }
        });
        begin("indices", "<i4", rows.entries());
        rows.forEach((_, _, row) -> {
            for (int i = 0; i < row.size(); i++) {
                room().putInt(row.successor(i));
            }
        });
        begin("indptr", "<i8", rows.rows() + 1);
        room().putLong(0);
        rows.forEach((_, _, row) -> {
            offset += row.size();
            room().putLong(offset);
        });
        begin("shape", "<i8", 2);
        room().putLong(rows.rows()).putLong(rows.states());
        if (model.start().isSpecified()) {
            writeStart(model.start(), rows.states());
        }
        AtomicFile.Content markers = out -> new MarkerWriter(model, rows, out)
                .sets()
                .rewardNames(rewardNames)
                .finish(Integer::toString);
        long size = TarOutput.sizeOf(markers);
        if (size > 0) {
            begin(MarkedPairs.MARKERS, "|u1", size);
            flush();
            markers.writeTo(zip);
        }
        flush();
        zip.finish();
    }

    private void writeRewards(PlainRows rows, int view) throws IOException {
        begin(MarkedPairs.rewardArray(view), "<f8", rows.rows());
        rows.forEach((_, _, row) -> room().putDouble(view < rows.views() ? row.reward(view) : 0));
    }

    private void writeStart(StartDistribution start, int states) throws IOException {
        begin("start", "<f8", states);
        int index = 0;
        for (int state = 0; state < states; state++) {
            room().putDouble(index < start.size() && start.stateAt(index) == state ? start.probabilityAt(index++) : 0);
        }
    }

    private void begin(String name, String type, long length) throws IOException {
        flush();
        ZipEntry entry = new ZipEntry(name + ".npy");
        // A fixed date, so that one model always gives the same bytes.
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        buffer.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1));
        int textBytes = HEADER_BYTES - buffer.position() - Short.BYTES;
        String text = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + length + ",), }";
        buffer.putShort((short) textBytes);
        buffer.put((text + " ".repeat(textBytes - text.length() - 1) + "\n").getBytes(StandardCharsets.US_ASCII));
    }

    private ByteBuffer room() throws IOException {
        if (buffer.remaining() < 2 * Long.BYTES) {
            flush();
        }
        return buffer;
    }

    private void flush() throws IOException {
        if (buffer.position() > 0) {
            zip.write(buffer.array(), 0, buffer.position());
            buffer.clear();
        }
    }
}
