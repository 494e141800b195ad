package org.bellvec.io.binary;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32C;

/** Writes little-endian numbers, and keeps count of the position and of a checksum. */
public final class BinaryOutput {
    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32C checksum = new CRC32C();
    private long flushed;

    public BinaryOutput(OutputStream out) {
        this.out = out;
    }

    public long position() {
        return flushed + buffer.position();
    }

    /** The CRC-32C of all that was written since the last call. */
    public int takeChecksum() throws IOException {
        flush();
        int value = (int) checksum.getValue();
        checksum.reset();
        return value;
    }

    public BinaryOutput putInt(int value) throws IOException {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public BinaryOutput putFlag(boolean value) throws IOException {
        return putInt(value ? 1 : 0);
    }

    public BinaryOutput putLong(long value) throws IOException {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public BinaryOutput putDouble(double value) throws IOException {
        return putLong(Double.doubleToRawLongBits(value));
    }

    /** Its length, and then its entries. */
    public BinaryOutput putInts(int[] values) throws IOException {
        putInt(values.length);
        for (int value : values) {
            putInt(value);
        }
        return this;
    }

    public BinaryOutput putDoubles(double[] values) throws IOException {
        putInt(values.length);
        for (double value : values) {
            putDouble(value);
        }
        return this;
    }

    /** Its length in UTF-8, and then those bytes. */
    public BinaryOutput putText(String text) throws IOException {
        return putBytes(text.getBytes(StandardCharsets.UTF_8));
    }

    public BinaryOutput putBytes(byte[] bytes) throws IOException {
        putInt(bytes.length);
        for (byte each : bytes) {
            room(1).put(each);
        }
        return this;
    }

    public void put(MemorySegment segment) throws IOException {
        for (long at = 0; at < segment.byteSize(); ) {
            int count = (int) Math.min(room(1).remaining(), segment.byteSize() - at);
            MemorySegment.copy(segment, ValueLayout.JAVA_BYTE, at, buffer.array(), buffer.position(), count);
            buffer.position(buffer.position() + count);
            at += count;
        }
    }

    public void padTo(int multiple) throws IOException {
        while (position() % multiple != 0) {
            room(1).put((byte) 0);
        }
    }

    private ByteBuffer room(int bytes) throws IOException {
        if (buffer.remaining() < bytes) {
            flush();
        }
        return buffer;
    }

    public void flush() throws IOException {
        checksum.update(buffer.array(), 0, buffer.position());
        out.write(buffer.array(), 0, buffer.position());
        flushed += buffer.position();
        buffer.clear();
    }
}
