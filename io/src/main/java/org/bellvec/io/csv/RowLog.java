package org.bellvec.io.csv;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.bellvec.runtime.CountedArena;
import org.bellvec.runtime.MemoryBudget;

/**
 * A table's rows in the file's order, off the heap, until its labels are known. A row is stored as what differs from the
 * one before, which takes about as much room as packing it will. Not thread-safe.
 */
final class RowLog implements AutoCloseable {
    private static final int CHUNK = 1 << 16;
    private static final int LONGEST_RECORD = 48;
    private static final int MOST_CHUNKS_A_PAGE = 512;

    private static final int ENDS = 1;
    private static final int NEW_PAIR = 2;
    private static final int SKIPS_LINES = 4;
    private static final int NEW_PROBABILITY = 8;
    private static final int NEW_REWARD = 16;

    /** Has an arena of its own, so that it can be freed while later pages are still to be read. */
    private record Page(Arena arena, MemorySegment bytes) {}

    private final MemoryBudget budget;
    private final List<Page> pages = new ArrayList<>();
    private final Row last = new Row();
    private long pageUsed;
    private long chunks;
    private long size;

    RowLog(MemoryBudget budget) {
        this.budget = budget;
    }

    long size() {
        return size;
    }

    void add(int step, int state, int action, int next, double probability, double reward, boolean ends, int line) {
        if (last.at > CHUNK - LONGEST_RECORD) {
            store();
        }
        last.write(step, state, action, next, probability, reward, ends, line);
        size++;
    }

    @SuppressWarnings("MustBeClosedChecker") // Its page closes it.
    private void store() {
        if (pages.isEmpty() || pageUsed == pages.getLast().bytes.byteSize()) {
            long bytes = (long) CHUNK * Math.clamp(chunks / 16, 1, MOST_CHUNKS_A_PAGE);
            budget.take(bytes);
            Arena arena = CountedArena.confined();
            pages.add(new Page(arena, arena.allocate(bytes)));
            pageUsed = 0;
        }
        MemorySegment.copy(last.chunk, 0, pages.getLast().bytes, JAVA_BYTE, pageUsed, CHUNK);
        pageUsed += CHUNK;
        chunks++;
        last.at = 0;
    }

    /** Goes through the rows, once all are added. */
    Cursor cursor() {
        return new Cursor(false);
    }

    /** The same for the last time: it frees the rows behind it. */
    Cursor drain() {
        return new Cursor(true);
    }

    private static void free(Page page) {
        if (page.arena.scope().isAlive()) {
            page.arena.close();
        }
    }

    @Override
    public void close() {
        pages.forEach(RowLog::free);
    }

    /** Its fields are those of the current row. */
    final class Cursor extends Row {
        private final boolean frees;
        private long rowsRead;
        private long chunksRead;
        private int page;
        private long offset;

        private Cursor(boolean frees) {
            this.frees = frees;
        }

        boolean advance() {
            if (rowsRead == size) {
                return false;
            }
            if (rowsRead++ == 0 || at > CHUNK - LONGEST_RECORD) {
                load();
            }
            read();
            return true;
        }

        private void load() {
            at = 0;
            if (chunksRead++ == chunks) {
                System.arraycopy(last.chunk, 0, chunk, 0, CHUNK);
                return;
            }
            Page current = pages.get(page);
            MemorySegment.copy(current.bytes, JAVA_BYTE, offset, chunk, 0, CHUNK);
            offset += CHUNK;
            if (offset == current.bytes.byteSize()) {
                offset = 0;
                page++;
                if (frees) {
                    free(current);
                }
            }
        }
    }

    /** The latest row, and the coding of the next against it. */
    static class Row {
        int step;
        int state;
        int action;
        int next;
        double probability;
        double reward;
        boolean ends;
        int line;

        final byte[] chunk = new byte[CHUNK];
        int at;

        /** The bits of recent probabilities, by their hash. */
        private final long[] recent = new long[1 << Byte.SIZE];

        final void write(
                int newStep,
                int newState,
                int newAction,
                int newNext,
                double newProbability,
                double newReward,
                boolean newEnds,
                int newLine) {
            int start = at++;
            int flags = newEnds ? ENDS : 0;
            if (newStep != step || newState != state || newAction != action) {
                flags |= NEW_PAIR;
                putSigned(newStep - step);
                putSigned(newState - state);
                putSigned(newAction);
            }
            if (newLine != line + 1) {
                flags |= SKIPS_LINES;
                putSigned(newLine - line);
            }
            putSigned(newNext - newState);
            long bits = Double.doubleToRawLongBits(newProbability);
            if (recent[slot(bits)] == bits) {
                chunk[at++] = (byte) slot(bits);
            } else {
                flags |= NEW_PROBABILITY;
                recent[slot(bits)] = bits;
                putLong(bits);
            }
            if (Double.doubleToRawLongBits(newReward) != Double.doubleToRawLongBits(reward)) {
                flags |= NEW_REWARD;
                putLong(Double.doubleToRawLongBits(newReward));
            }
            chunk[start] = (byte) flags;
            step = newStep;
            state = newState;
            action = newAction;
            reward = newReward;
            line = newLine;
        }

        final void read() {
            int flags = chunk[at++];
            ends = (flags & ENDS) != 0;
            if ((flags & NEW_PAIR) != 0) {
                step += getSigned();
                state += getSigned();
                action = getSigned();
            }
            line += (flags & SKIPS_LINES) != 0 ? getSigned() : 1;
            next = state + getSigned();
            long bits = (flags & NEW_PROBABILITY) != 0 ? getLong() : recent[Byte.toUnsignedInt(chunk[at++])];
            recent[slot(bits)] = bits;
            probability = Double.longBitsToDouble(bits);
            if ((flags & NEW_REWARD) != 0) {
                reward = Double.longBitsToDouble(getLong());
            }
        }

        private static int slot(long bits) {
            return (int) ((bits * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - Byte.SIZE));
        }

        /** Seven bits a byte, with the sign in the lowest. */
        private void putSigned(int value) {
            int rest = (value << 1) ^ (value >> 31);
            for (; (rest & ~0x7f) != 0; rest >>>= 7) {
                chunk[at++] = (byte) (rest | 0x80);
            }
            chunk[at++] = (byte) rest;
        }

        private int getSigned() {
            int folded = 0;
            for (int shift = 0, part = -1; part < 0; shift += 7) {
                part = chunk[at++];
                folded |= (part & 0x7f) << shift;
            }
            return (folded >>> 1) ^ -(folded & 1);
        }

        private void putLong(long bits) {
            for (int i = 0; i < Long.BYTES; i++) {
                chunk[at + i] = (byte) (bits >>> (Byte.SIZE * i));
            }
            at += Long.BYTES;
        }

        private long getLong() {
            long bits = 0;
            for (int i = 0; i < Long.BYTES; i++) {
                bits |= Byte.toUnsignedLong(chunk[at + i]) << (Byte.SIZE * i);
            }
            at += Long.BYTES;
            return bits;
        }
    }
}
