package org.bellvec.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Memory on Linux's transparent huge pages, which the JDK's arenas cannot ask for. A sweep over it misses the translation cache far less
 * often, and the kernel zeroes it in large steps.
 */
@SuppressWarnings("restricted") // Only where the user has enabled native access.
final class HugePages {
    static final long PAGE = 2 << 20;

    private static final int READ_WRITE = 0x3;
    private static final int PRIVATE_ANONYMOUS = 0x22;
    private static final int MADV_HUGEPAGE = 14;

    private static final boolean AVAILABLE = HugePages.class.getModule().isNativeAccessEnabled()
            && Files.isDirectory(Path.of("/sys/kernel/mm/transparent_hugepage"));

    private HugePages() {}

    static boolean areAvailable() {
        return AVAILABLE;
    }

    /** Zeroed memory that lives as long as the arena. */
    static MemorySegment allocate(long bytes, Arena arena) {
        long address = call(Libc.MMAP, 0, bytes, READ_WRITE, PRIVATE_ANONYMOUS, -1);
        if (address == -1) {
            throw new OutOfMemoryError("Unable to map " + bytes + " bytes");
        }
        // If the advice is refused, the pages are small.
        call(Libc.MADVISE, address, bytes, MADV_HUGEPAGE, 0, 0);
        return MemorySegment.ofAddress(address)
                .reinterpret(bytes, arena, _ -> call(Libc.MUNMAP, address, bytes, 0, 0, 0));
    }

    private static long call(MemorySegment function, long address, long bytes, int first, int second, int third) {
        try {
            return (long) Libc.CALL.invokeExact(function, address, bytes, first, second, third, 0L);
        } catch (Throwable e) {
            throw Team.unchecked(e);
        }
    }

    /** Linking is slow, so it waits for the first use, and one handle of mmap's type serves all three. Spare arguments stay in registers. */
    private static final class Libc {
        static final MemorySegment MMAP = find("mmap");
        static final MemorySegment MADVISE = find("madvise");
        static final MemorySegment MUNMAP = find("munmap");
        static final MethodHandle CALL = Linker.nativeLinker()
                .downcallHandle(FunctionDescriptor.of(
                        JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_LONG));

        private static MemorySegment find(String name) {
            return Linker.nativeLinker().defaultLookup().findOrThrow(name);
        }
    }
}
