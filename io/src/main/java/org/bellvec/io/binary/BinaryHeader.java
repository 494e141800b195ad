package org.bellvec.io.binary;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.bellvec.io.source.FileFault;

/**
 * How a binary file starts: eight letters that name its kind, and its format's version.
 *
 * @param kind what messages call such a file
 */
public record BinaryHeader(String letters, int version, String kind) {
    public static final int BYTES = 12;

    public long magic() {
        return ByteBuffer.wrap(letters.getBytes(StandardCharsets.US_ASCII))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    public void write(BinaryOutput out) throws IOException {
        out.putLong(magic()).putInt(version);
    }

    /** Takes this version and the earlier ones, and returns the file's. */
    public int check(Path file, MemorySegment bytes) throws FileFault {
        BinaryInput in = new BinaryInput(bytes);
        if (bytes.byteSize() < BYTES || in.getLong() != magic()) {
            throw new FileFault(file, "this is not a " + kind + ", or its start is damaged");
        }
        int found = in.getInt();
        if (found > version) {
            throw new FileFault(file, "it is in format " + found + ", which needs a newer bellvec");
        }
        if (found < 1) {
            throw new FileFault(file, "its format's version is damaged");
        }
        return found;
    }
}
