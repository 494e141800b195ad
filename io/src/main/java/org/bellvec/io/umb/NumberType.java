package org.bellvec.io.umb;

import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.Quotients;

/** How numbers are stored: as doubles, or as a signed numerator and then an unsigned denominator. An interval is two of them. */
record NumberType(boolean rational, boolean interval, int bytes) {
    private static final int RATIONAL_BITS = 128;

    /** Some 20,000 digits on each side, which keeps one division quick. */
    private static final int MOST_BITS = 1 << 17;

    static NumberType of(Json type, String what) throws FileFault {
        String kind = type.get("type").text();
        int ends = kind.endsWith("-interval") ? 2 : 1;
        boolean doubles = kind.matches("double(-interval)?");
        int bits = type.get("size").countOr(ends * (doubles ? Double.SIZE : RATIONAL_BITS));
        boolean rational = kind.matches("rational(-interval)?")
                && bits > 0
                && bits % (ends * RATIONAL_BITS) == 0
                && bits <= ends * MOST_BITS;
        if (!rational && !(doubles && bits == ends * Double.SIZE)) {
            throw new FileFault(
                    type.file(),
                    "its " + what + " are of type " + FileFault.quoted(kind) + " in " + bits
                            + " bits. Doubles are read, and rationals of a multiple of 128 bits up to " + MOST_BITS
                            + ", and intervals of those");
        }
        return new NumberType(rational, ends == 2, bits / Byte.SIZE);
    }

    /** A plain number is both ends of its interval. */
    double lower(MemorySegment array, long index) {
        return get(array, interval ? 2 * index : index);
    }

    double upper(MemorySegment array, long index) {
        return get(array, interval ? 2 * index + 1 : index);
    }

    /** NaN for a denominator of 0. */
    private double get(MemorySegment array, long index) {
        if (!rational) {
            return Double.longBitsToDouble(array.getAtIndex(UmbArrays.LONG, index));
        }
        BigInteger numerator = new BigInteger(bigEndian(array, 2 * index));
        BigInteger denominator = new BigInteger(1, bigEndian(array, 2 * index + 1));
        return denominator.signum() == 0 ? Double.NaN : Quotients.nearest(numerator, denominator);
    }

    private byte[] bigEndian(MemorySegment array, long integer) {
        int length = bytes / (interval ? 4 : 2);
        byte[] half = array.asSlice(integer * length, length).toArray(ValueLayout.JAVA_BYTE);
        ByteArrays.reverse(half);
        return half;
    }
}
