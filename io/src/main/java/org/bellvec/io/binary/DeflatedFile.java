package org.bellvec.io.binary;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import org.bellvec.io.source.FileFault;
import org.bellvec.runtime.AtomicFile;
import org.bellvec.runtime.Memory;
import org.jspecify.annotations.Nullable;

/** A header, a zlib stream, and the checksum of both. */
public final class DeflatedFile {
    private static final int BUFFER = 1 << 16;

    /** A reader holds the inflated bytes, the arrays that it makes of them, and copies of some of those. */
    private static final double COPIES = 3;

    @FunctionalInterface
    public interface Content {
        void writeTo(BinaryOutput out) throws IOException;
    }

    private DeflatedFile() {}

    public static void write(Path file, BinaryHeader header, Content content) throws IOException {
        AtomicFile.write(file, stream -> {
            CheckedOutputStream checked = new CheckedOutputStream(stream, new CRC32C());
            BinaryOutput plain = new BinaryOutput(checked);
            header.write(plain);
            plain.flush();
            try (Deflater deflater = new Deflater()) {
                DeflaterOutputStream deflated = new DeflaterOutputStream(checked, deflater, BUFFER);
                BinaryOutput out = new BinaryOutput(deflated);
                content.writeTo(out);
                out.flush();
                deflated.finish();
            }
            plain.putInt((int) checked.getChecksum().getValue()).flush();
        });
    }

    /** The inflated content. Its length is counted before any memory is taken, so no stated size is trusted. */
    public static MemorySegment read(Path file, BinaryHeader header, Arena arena) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new FileFault(file, "this is a folder, a pipe or a device, and not a " + header.kind());
        }
        try (FileChannel channel = FileChannel.open(file)) {
            MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
            header.check(file, bytes);
            long end = bytes.byteSize() - Integer.BYTES;
            if (end < BinaryHeader.BYTES
                    || BinaryInput.checksum(bytes.asSlice(0, end)) != new BinaryInput(bytes.asSlice(end)).getInt()) {
                throw new DataFormatException();
            }
            MemorySegment deflated = bytes.asSlice(BinaryHeader.BYTES, end - BinaryHeader.BYTES);
            long length = inflate(deflated, null);
            Memory.requireHeap("Reading " + file, COPIES * (double) length);
            MemorySegment content = arena.allocate(length);
            inflate(deflated, content);
            return content;
        } catch (DataFormatException _) {
            throw new FileFault(file, "this " + header.kind() + " is damaged or cut short");
        }
    }

    /** Without a target it only counts, and stops once no heap could hold the content. */
    private static long inflate(MemorySegment deflated, @Nullable MemorySegment target) throws DataFormatException {
        long most = Runtime.getRuntime().maxMemory();
        byte[] buffer = new byte[BUFFER];
        long read = 0;
        long length = 0;
        try (Inflater inflater = new Inflater()) {
            while (!inflater.finished() && length <= most) {
                if (inflater.needsInput() && read < deflated.byteSize()) {
                    long piece = Math.min(BUFFER, deflated.byteSize() - read);
                    inflater.setInput(deflated.asSlice(read, piece).asByteBuffer());
                    read += piece;
                }
                int count = inflater.inflate(buffer);
                boolean starved = inflater.needsInput() && read == deflated.byteSize() && !inflater.finished();
                if (count == 0 && (starved || inflater.needsDictionary())) {
                    throw new DataFormatException();
                }
                if (target != null) {
                    MemorySegment.copy(buffer, 0, target, ValueLayout.JAVA_BYTE, length, count);
                }
                length += count;
            }
        }
        return length;
    }
}
