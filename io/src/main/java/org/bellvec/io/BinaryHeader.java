package org.bellvec.io;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * How a binary file starts: eight letters that name its kind, and its format's version.
 *
 * @param kind what messages call such a file
 */
record BinaryHeader(String letters, int version, String kind) {
    static final int BYTES = 12;

    long magic() {
        return ByteBuffer.wrap(letters.getBytes(StandardCharsets.US_ASCII))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
    }

    void write(BinaryOutput out) throws IOException {
        out.putLong(magic()).putInt(version);
    }

    void check(Path file, MemorySegment bytes) throws InvalidFileException {
        BinaryInput in = new BinaryInput(bytes);
        if (bytes.byteSize() < BYTES || in.getLong() != magic()) {
            throw new InvalidFileException(file, "this is not a " + kind + ", or its start is damaged");
        }
        int found = in.getInt();
        if (found > version) {
            throw new InvalidFileException(file, "it is in format " + found + ", which needs a newer bellvec");
        }
        if (found != version) {
            throw new InvalidFileException(file, "its format's version is damaged");
        }
    }
}
