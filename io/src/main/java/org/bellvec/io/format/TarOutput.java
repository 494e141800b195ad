package org.bellvec.io.format;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.bellvec.runtime.AtomicFile;

/** Writes a tar archive whose bytes depend on its content alone. */
public final class TarOutput {
    private final TarArchiveOutputStream tar;

    public TarOutput(OutputStream out) {
        tar = new TarArchiveOutputStream(out, StandardCharsets.UTF_8.name());
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_STAR);
    }

    /** Makes the content twice, since its size comes first. */
    public void add(String name, AtomicFile.Content content) throws IOException {
        add(name, sizeOf(content), content);
    }

    public static long sizeOf(AtomicFile.Content content) throws IOException {
        Counter counter = new Counter();
        content.writeTo(counter);
        return counter.bytes;
    }

    /** The content must be exactly that long. */
    public void add(String name, long size, AtomicFile.Content content) throws IOException {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(size);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        content.writeTo(tar);
        tar.closeArchiveEntry();
    }

    /** Leaves the stream open. */
    public void finish() throws IOException {
        tar.finish();
    }

    private static final class Counter extends OutputStream {
        long bytes;

        @Override
        public void write(int one) {
            bytes++;
        }

        @Override
        public void write(byte[] many, int offset, int length) {
            bytes += length;
        }
    }
}
