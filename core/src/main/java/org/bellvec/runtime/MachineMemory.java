package org.bellvec.runtime;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.OperatingSystemMXBean;
import com.sun.management.VMOption;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bellvec.common.MemoryLimitException;

/**
 * Keeps the heap and all native memory of this process, together, within nine tenths of the machine or container. The JVM limits
 * only the heap, and the system answers too much with a kill. Mapped files do not count, since it can drop their pages.
 */
final class MachineMemory {
    /** Any machine holds this much, so a small job is spared the time of asking for its size. */
    private static final long ALWAYS_FITS = 64 << 20;

    private static final long NANOS_FOR_CLEANERS = 100_000_000;

    private static final AtomicLong NATIVE_BYTES = new AtomicLong();

    private MachineMemory() {}

    static long total() {
        return Total.BYTES;
    }

    static long nativeBytes() {
        return NATIVE_BYTES.get();
    }

    /** What native memory leaves for the heap and for more of itself. */
    static long left() {
        long held = NATIVE_BYTES.get();
        return held < ALWAYS_FITS ? Long.MAX_VALUE : Math.max(0, Usable.BYTES - held);
    }

    /** Counts native memory that is about to be allocated, or refuses it. */
    static void take(long bytes) {
        if (NATIVE_BYTES.addAndGet(bytes) >= ALWAYS_FITS
                && Runtime.getRuntime().totalMemory() + NATIVE_BYTES.get() > Usable.BYTES) {
            try {
                // Garbage can keep the pages that it lay in, and a host such as Python has memory of its own.
                require("The model", () -> Math.max(heapInUse() + NATIVE_BYTES.get(), resident() + bytes));
            } catch (MemoryLimitException e) {
                release(bytes);
                throw e;
            }
        }
    }

    static void release(long bytes) {
        NATIVE_BYTES.addAndGet(-bytes);
    }

    /** Refuses to let the heap grow by this much, if native memory has left no room for it. */
    static void requireRoomForHeap(String job, long bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        if (heap > left()) {
            require(job, () -> Math.min(heap, heapInUse() + bytes) + NATIVE_BYTES.get());
        }
    }

    private static void require(String job, LongSupplier needed) {
        if (needed.getAsLong() <= Usable.BYTES) {
            return;
        }
        System.gc();
        // Dropped models are freed by another thread, for as long as the count keeps falling.
        for (long before = Long.MAX_VALUE; needed.getAsLong() > Usable.BYTES; ) {
            if (NATIVE_BYTES.get() >= before) {
                throw new MemoryLimitException(
                        job + ", with all else that this process holds,",
                        (double) needed.getAsLong(),
                        "the usable memory of the machine or container",
                        Usable.BYTES);
            }
            before = NATIVE_BYTES.get();
            LockSupport.parkNanos(NANOS_FOR_CLEANERS);
        }
    }

    private static long heapInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** The pages that no file backs, as Linux counts them. Elsewhere it is 0. */
    private static long resident() {
        // Unlike a channel, this stream works on an interrupted thread.
        try (InputStream status = new FileInputStream("/proc/self/status")) {
            Matcher line = Pattern.compile("RssAnon:\\s*(\\d+) kB")
                    .matcher(new String(status.readAllBytes(), StandardCharsets.ISO_8859_1));
            return line.find() ? 1024 * Long.parseLong(line.group(1)) : 0;
        } catch (IOException otherSystem) {
            return 0;
        }
    }

    private static final class Total {
        static final long BYTES = ManagementFactory.getOperatingSystemMXBean() instanceof OperatingSystemMXBean system
                ? system.getTotalMemorySize()
                : Runtime.getRuntime().maxMemory();
    }

    private static final class Usable {
        static final long BYTES = Math.min(Total.BYTES, declared()) / 10 * 9;

        /** The size that {@code -XX:MaxRAM} gives the machine, which the heap goes by too. */
        private static long declared() {
            try {
                VMOption size = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                        .getVMOption("MaxRAM");
                return size.getOrigin() == VMOption.Origin.DEFAULT ? Long.MAX_VALUE : Long.parseLong(size.getValue());
            } catch (IllegalArgumentException otherJvm) {
                return Long.MAX_VALUE;
            }
        }
    }
}
