package org.bellvec.io.npz;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import org.bellvec.io.format.Markers;
import org.bellvec.io.source.FileFault;
import org.bellvec.runtime.Memory;

/** One array of an archive. Its elements are streamed in the order of storage, and checked against its checksum. */
final class NpyArray {
    /** Receives the elements that are not 0. */
    @FunctionalInterface
    interface Visitor {
        void visit(long position, double value) throws IOException;
    }

    private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int LONGEST_HEADER = 1 << 16;
    private static final Pattern TYPE =
            Pattern.compile("['\"]descr['\"]\\s*:\\s*['\"]([<>|=])(f[48]|[iu][1248]|b1)['\"]");
    private static final Pattern ORDER = Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
    private static final Pattern SHAPE =
            Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(((?:\\s*\\d{1,18}+\\s*,?){0,32})\\s*\\)");

    final String name;
    private final NpzArchive archive;
    private final ZipEntry entry;
    private final int headerBytes;
    private final ByteOrder order;
    private final char kind;
    private final int width;
    private final boolean fortran;
    private final long[] shape;

    NpyArray(NpzArchive archive, String name, ZipEntry entry) throws IOException {
        this.archive = archive;
        this.name = name;
        this.entry = entry;
        ByteBuffer start;
        try (InputStream in = archive.open(entry)) {
            start = ByteBuffer.wrap(in.readNBytes(LONGEST_HEADER)).order(ByteOrder.LITTLE_ENDIAN);
        } catch (ZipException | EOFException e) {
            throw damaged();
        }
        if (start.limit() < 12 || !Arrays.equals(start.array(), 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            throw error("it is not a NumPy array");
        }
        int textAt = start.get(6) == 1 ? 10 : 12;
        int length = start.get(6) == 1 ? Short.toUnsignedInt(start.getShort(8)) : start.getInt(8);
        if (length < 0 || length > start.limit() - textAt) {
            throw damaged();
        }
        headerBytes = textAt + length;
        String header = new String(start.array(), textAt, length, StandardCharsets.ISO_8859_1);
        Matcher type = find(
                TYPE,
                header,
                header.contains("|O")
                        ? "it holds pickled objects, which are never loaded. Save numbers, or a sparse model in the pair form"
                        : "its type is not float32, float64 or an integer");
        order = type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        kind = type.group(2).charAt(0);
        width = type.group(2).charAt(1) - '0';
        fortran = find(ORDER, header, "its header gives no order").group(1).equals("True");
        shape = Pattern.compile("\\d+")
                .matcher(find(SHAPE, header, "its header gives no shape").group(1))
                .results()
                .mapToLong(digits -> Long.parseLong(digits.group()))
                .toArray();
        requireSizeToMatch();
    }

    private Matcher find(Pattern pattern, String header, String fault) throws FileFault {
        Matcher matcher = pattern.matcher(header);
        if (!matcher.find()) {
            throw error(fault);
        }
        return matcher;
    }

    private void requireSizeToMatch() throws FileFault {
        double claimed = LongStream.of(shape).asDoubleStream().reduce(width, (a, b) -> a * b);
        if (claimed != (double) (entry.getSize() - headerBytes)) {
            throw error(
                    "its shape " + shapeText() + " does not match its " + (entry.getSize() - headerBytes) + " bytes");
        }
        if (LongStream.of(shape).anyMatch(length -> length == 0 || length > Memory.LONGEST_ARRAY)) {
            throw error("its shape is " + shapeText() + ", and each axis must be from 1 to " + Memory.LONGEST_ARRAY);
        }
    }

    int rank() {
        return shape.length;
    }

    int length(int axis) {
        return (int) shape[axis];
    }

    boolean hasShape(long... lengths) {
        return Arrays.equals(shape, lengths);
    }

    void requireShape(long... lengths) throws FileFault {
        if (!hasShape(lengths)) {
            throw error("its shape is " + shapeText() + ", not " + text(lengths));
        }
    }

    String shapeText() {
        return text(shape);
    }

    private static String text(long[] lengths) {
        return LongStream.of(lengths).mapToObj(Long::toString).collect(Collectors.joining(", ", "(", ")"));
    }

    /** The distance in storage between neighbours along an axis. */
    long stride(int axis) {
        return (fortran ? Arrays.stream(shape, 0, axis) : Arrays.stream(shape, axis + 1, shape.length))
                .reduce(1, (a, b) -> a * b);
    }

    void forEachNonZero(Visitor visitor) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(order);
        long count = (entry.getSize() - headerBytes) / width;
        try (CheckedInputStream in = new CheckedInputStream(archive.open(entry), new CRC32())) {
            in.readNBytes(headerBytes);
            for (long position = 0; position < count; ) {
                int bytes = (int) Math.min(buffer.capacity(), (count - position) * width);
                if (in.readNBytes(buffer.array(), 0, bytes) < bytes) {
                    throw damaged();
                }
                for (int at = 0; at < bytes; at += width, position++) {
                    double value = element(buffer, at);
                    if (value != 0) {
                        visitor.visit(position, value);
                    }
                }
                archive.progress.onProgress("Reading", (double) position / (double) count);
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw damaged();
            }
        } catch (ZipException | EOFException e) {
            throw damaged();
        }
    }

    /** Takes an array of bytes as text. */
    void readInto(Markers markers) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(archive.open(entry), new CRC32())) {
            in.readNBytes(headerBytes);
            markers.read(archive.file, in);
            if (width != 1 || in.getChecksum().getValue() != entry.getCrc()) {
                throw damaged();
            }
        } catch (ZipException | EOFException e) {
            throw damaged();
        }
    }

    private double element(ByteBuffer buffer, int at) {
        if (kind == 'f') {
            return width == Double.BYTES ? buffer.getDouble(at) : buffer.getFloat(at);
        }
        long value = switch (width) {
            case 1 -> buffer.get(at);
            case 2 -> buffer.getShort(at);
            case 4 -> buffer.getInt(at);
            default -> buffer.getLong(at);
        };
        return (double) value + (kind == 'u' && value < 0 ? Math.scalb(1.0, Byte.SIZE * width) : 0);
    }

    /** All elements, in the order of storage. The memory grows as they arrive, so a false size takes none. */
    double[] doubles() throws IOException {
        int count = (int) Math.min(Integer.MAX_VALUE, (entry.getSize() - headerBytes) / width);
        Memory.grownCapacity("The array " + FileFault.quoted(name), count, Double.BYTES);
        DoubleArrayList values = new DoubleArrayList();
        forEachNonZero((position, value) -> {
            while (values.size() < position) {
                values.add(0);
            }
            values.add(value);
        });
        values.size(count);
        values.trim();
        return values.elements();
    }

    /** A list of whole numbers from 0 to {@code highest}. */
    int[] indices(long length, int highest) throws IOException {
        requireShape(length);
        double[] values = doubles();
        for (int i = 0; i < values.length; i++) {
            if (values[i] != Math.rint(values[i]) || values[i] < 0 || values[i] > highest) {
                throw error("entry " + i + " is " + values[i] + ", not a whole number from 0 to " + highest);
            }
        }
        return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
    }

    private FileFault damaged() {
        return error("it is damaged or cut short");
    }

    FileFault error(String cause) {
        return new FileFault(archive.file, "array " + FileFault.quoted(name) + ": " + cause);
    }
}
