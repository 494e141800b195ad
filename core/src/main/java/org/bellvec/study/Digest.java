package org.bellvec.study;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The first 128 bits of a SHA-256 hash. */
final class Digest {
    private final MessageDigest hash;
    private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);

    Digest() {
        try {
            hash = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JVM has SHA-256", e);
        }
    }

    Digest add(long value) {
        hash.update(number.putLong(0, value).array());
        return this;
    }

    Digest addReal(double value) {
        return add(Double.doubleToLongBits(value));
    }

    Digest add(String text) {
        add(text.length());
        hash.update(text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    String finish() {
        return HexFormat.of().formatHex(hash.digest(), 0, 16);
    }
}
