package org.bellvec.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes NumPy archives for tests, as the format's description has them. */
final class Npz {
    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    /** The values come in the order of storage. */
    Npz add(String name, String type, boolean fortran, String shape, double... values) {
        byte[] header = ("{'descr': '" + type + "', 'fortran_order': " + (fortran ? "True" : "False") + ", 'shape': ("
                        + shape + "), }\n")
                .getBytes(StandardCharsets.US_ASCII);
        ByteBuffer bytes =
                ByteBuffer.allocate(10 + header.length + 8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put(new byte[] {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0})
                .putShort((short) header.length)
                .put(header);
        bytes.order(type.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        for (double value : values) {
            switch (type.substring(1)) {
                case "f4" -> bytes.putFloat((float) value);
                case "i2" -> bytes.putShort((short) value);
                case "u1" -> bytes.put((byte) (int) value);
                case "i8" -> bytes.putLong((long) value);
                default -> bytes.putDouble(value);
            }
        }
        entries.put(name, Arrays.copyOf(bytes.array(), bytes.position()));
        return this;
    }

    Npz add(String name, String shape, double... values) {
        return add(name, "<f8", false, shape, values);
    }

    Map<String, byte[]> entries() {
        return entries;
    }

    Path write(Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (var entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey() + ".npy"));
                zip.write(entry.getValue());
            }
        }
        return file;
    }
}
