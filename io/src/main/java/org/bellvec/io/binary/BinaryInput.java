package org.bellvec.io.binary;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.CRC32C;

/** Reads what a {@link BinaryOutput} wrote. Reading past the end throws {@link IndexOutOfBoundsException}. */
public final class BinaryInput {
    private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    private static final int LARGEST_BUFFER = 1 << 30;

    private final MemorySegment bytes;
    private long position;

    public BinaryInput(MemorySegment bytes) {
        this.bytes = bytes;
    }

    public static int checksum(MemorySegment segment) {
        CRC32C checksum = new CRC32C();
        for (long at = 0; at < segment.byteSize(); at += LARGEST_BUFFER) {
            checksum.update(segment.asSlice(at, Math.min(LARGEST_BUFFER, segment.byteSize() - at))
                    .asByteBuffer());
        }
        return (int) checksum.getValue();
    }

    public int getInt() {
        return bytes.get(INT, advance(Integer.BYTES));
    }

    public boolean getFlag() {
        return getInt() != 0;
    }

    public long getLong() {
        return bytes.get(LONG, advance(Long.BYTES));
    }

    public double getDouble() {
        return Double.longBitsToDouble(getLong());
    }

    /** The length of a list whose entries take at least this many bytes, checked before anything is allocated for it. */
    public int getCount(int bytesEach) {
        int count = getInt();
        Objects.checkFromIndexSize(position, (long) count * bytesEach, bytes.byteSize());
        return count;
    }

    public int[] getInts() {
        return slice((long) getCount(Integer.BYTES) * Integer.BYTES).toArray(INT);
    }

    public double[] getDoubles() {
        double[] values = new double[getCount(Double.BYTES)];
        Arrays.setAll(values, _ -> getDouble());
        return values;
    }

    public byte[] getBytes() {
        byte[] values = new byte[getCount(1)];
        MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, advance(values.length), values, 0, values.length);
        return values;
    }

    public boolean isAtEnd() {
        return position == bytes.byteSize();
    }

    public String getText() {
        return new String(getBytes(), StandardCharsets.UTF_8);
    }

    private MemorySegment slice(long length) {
        return bytes.asSlice(advance(length), length);
    }

    private long advance(long length) {
        position += length;
        return position - length;
    }
}
