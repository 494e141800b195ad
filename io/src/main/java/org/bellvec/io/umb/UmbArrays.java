package org.bellvec.io.umb;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bellvec.common.ProgressListener;
import org.bellvec.io.source.FileFault;
import org.bellvec.io.source.TarInput;
import org.bellvec.runtime.MemoryBudget;
import org.bellvec.runtime.NativeMemory;

/** The arrays of an archive that a model needs, off the heap. They may come in any order, so all are held. */
final class UmbArrays implements AutoCloseable {
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
    static final long ANY_SIZE = -1;

    /** Consecutive ranges of one kind of entity, one for each of another. */
    @FunctionalInterface
    interface Ranges {
        int start(int index);
    }

    /** Reads an entry as it passes. */
    @FunctionalInterface
    interface Part {
        void read(InputStream bytes) throws IOException;
    }

    private final Path file;
    private final NativeMemory memory;
    private final Map<String, Part> streamed = new HashMap<>();
    private final Map<String, Long> sizes = new HashMap<>();
    private final Map<String, MemorySegment> arrays = new HashMap<>();

    UmbArrays(Path file, MemoryBudget budget) {
        this.file = file;
        memory = new NativeMemory(budget);
    }

    /** Asks for an array, which must have this many bytes if it is there. */
    void want(String name, long size) {
        sizes.put(name, size);
    }

    /** The same for one that is not held. */
    void stream(String name, long size, Part part) {
        want(name, size);
        streamed.put(name, part);
    }

    void load(ProgressListener progress) throws IOException {
        try (TarInput tar = TarInput.open(file, progress)) {
            Set<String> seen = new HashSet<>();
            byte[] buffer = new byte[1 << 16];
            while (tar.next()) {
                Long size = sizes.get(tar.name());
                if (size == null) {
                    continue;
                }
                if (size != ANY_SIZE && size != tar.size()) {
                    throw error(tar.name(), "has " + tar.size() + " bytes, but the index implies " + size);
                }
                if (!seen.add(tar.name())) {
                    throw error(tar.name(), "comes twice");
                }
                Part part = streamed.get(tar.name());
                if (part != null) {
                    part.read(tar);
                    continue;
                }
                MemorySegment array = memory.allocate(tar.size()).asSlice(0, tar.size());
                arrays.put(tar.name(), array);
                long at = 0;
                for (int count = tar.read(buffer); count > 0; count = tar.read(buffer)) {
                    MemorySegment.copy(buffer, 0, array, ValueLayout.JAVA_BYTE, at, count);
                    at += count;
                }
            }
        }
    }

    Optional<MemorySegment> get(String name) {
        return Optional.ofNullable(arrays.get(name));
    }

    MemorySegment require(String name) throws FileFault {
        return get(name).orElseThrow(() -> error(name, "is missing"));
    }

    /** An absent mapping gives each of {@code count} entities one of the {@code total}. */
    Ranges ranges(String name, int count, long total) throws FileFault {
        if (count == total && get(name).isEmpty()) {
            return index -> index;
        }
        MemorySegment starts = require(name);
        boolean valid = total <= Integer.MAX_VALUE
                && starts.getAtIndex(LONG, 0) == 0
                && starts.getAtIndex(LONG, count) == total;
        for (int i = 0; valid && i < count; i++) {
            valid = starts.getAtIndex(LONG, i) <= starts.getAtIndex(LONG, i + 1L);
        }
        if (!valid) {
            throw error(name, "must ascend from 0 to " + total);
        }
        return index -> (int) starts.getAtIndex(LONG, index);
    }

    FileFault error(String name, String cause) {
        return new FileFault(file, FileFault.quoted(name) + " " + cause);
    }

    @Override
    public void close() {
        memory.close();
    }
}
