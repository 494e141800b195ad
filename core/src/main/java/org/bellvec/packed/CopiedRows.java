package org.bellvec.packed;
import org.bellvec.simd.RoughRows;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.bellvec.backup.ForwardingOperator;
import org.bellvec.backup.Layout;
import org.bellvec.backup.Operator;
import org.bellvec.backup.PolicyMatrix;
import org.bellvec.backup.PolicyRows;
import org.bellvec.simd.Block;
import org.bellvec.simd.CompressedRows;
import org.bellvec.simd.KernelSet;
import org.bellvec.simd.RowLayout;
import org.bellvec.simd.Scratch;
import org.bellvec.simd.Sweep;

/**
 * A stage under a policy, whose rows are copied together a block at a time. Among the other actions' rows, gathered ones share their cache
 * lines with seven others, so sweeps read the copy of those. Other blocks are copied only when a solver asks for the entries.
 */
final class CopiedRows extends ForwardingOperator implements PolicyRows, PolicyMatrix {
    private static final int BYTES_PER_CELL = 16;
    private static final int BYTES_PER_STATE = 20;

    private static final double MIXED = 2;

    private final Stage stage;
    private final PolicyRows.InPlace original;
    private final CompressedRows[] copies;
    private final RoughRows[] roughCopies;
private final boolean[] sweepsCopy;
private final boolean[] roughPays;
/** By block: whether each copy has been loaded since the policy last changed. It is then likely to be wanted again. */
private final boolean[] loaded;
private final boolean[] roughLoaded;
private final int[] roughCopied;

    /** The slots whose rows the copies hold. */
    private final int[] copied;

    /** Copies never shrink, so whether this runs out does not depend on the order of the blocks. */
    private final AtomicLong spareBytes;

    private final Queue<RowCopier> copiers = new ConcurrentLinkedQueue<>();



    CopiedRows(Stage stage, long bytes) {
        super(stage);
        this.stage = stage;
        original = new PolicyRows.InPlace(stage, stage.policyRewards());
        copies = new CompressedRows[stage.blocks()];
        Arrays.fill(copies, new CompressedRows(0, 0));
        sweepsCopy = new boolean[copies.length];
roughCopies = new RoughRows[copies.length];
roughPays = new boolean[copies.length]; loaded = new boolean[copies.length]; roughLoaded = new boolean[copies.length];
Arrays.fill(loaded, true);
roughCopied = original.slots().clone();
        copied = original.slots().clone();
        spareBytes = new AtomicLong(bytes - (long) BYTES_PER_STATE * copied.length);
    }

    /** By the mean row, which needs no block to be read. */
    static boolean mayFit(Stage stage, long bytes) {
        return (BYTES_PER_CELL * meanRow(stage) + BYTES_PER_STATE)
                        * stage.actionSets().to()
                <= (double) bytes;
    }

    private static double meanRow(Stage stage) {
        StageFacts facts = stage.stageFacts();
        return (double) facts.transitions() / (double) Math.max(1, facts.pairs());
    }

    @Override
    public Operator operator() {
        return this;
    }

    @Override
    public int[] slots() {
        return original.slots();
    }

    @Override
    public double[] rewards() {
        return original.rewards();
    }

    @Override
    public PolicyMatrix matrix() {
        return this;
    }

    @Override
    public void take(int block, int state, int slot) {
        original.take(block, state, slot);
    }


    @Override
    public void settle(int block) {
        sweepsCopy[block] = pays(block);
        if (sweepsCopy[block] && loaded[block]) {
            refresh(block);
        }
        Block stored = stage.block(block).block();
// Long rows are read as fast in place, but not as fast as rough ones.
roughPays[block] = sweepsCopy[block] || (!stored.sliced() && stored.probabilities().byteSize() > stored.data().byteSize());
if (roughPays[block] && roughLoaded[block]) {
            refreshRough(block);
        }
        loaded[block] = false;
        roughLoaded[block] = false;
    }

    @Override
    public void expectRough() {
        Arrays.fill(loaded, false);
        Arrays.fill(roughLoaded, true);
    }

    private boolean pays(int block) {
        Block stored = stage.block(block).block();
        if (!stored.sliced()) {
            return RowLayout.hasShortRows(stored, copied.length);
        }
        if (stored.cells() > stored.states()) {
            return 2 * stage.stageFacts().pairs() > 3L * copied.length;
        }
        // A sweep in place reads past the other actions, so it costs all of the block's bytes.
        double copy = 12.0 * stored.states() * (1 + meanRow(stage));
        return (double) (stored.code().byteSize() + stored.data().byteSize()) > copy || isMixed(block);
    }

    /** Whether neighbours take so many different actions that a kernel would back up a slice several times over. */
    private boolean isMixed(int block) {
        int[] slots = slots();
        int groups = 0;
        for (int first = firstState(block); first < firstState(block + 1); first += Block.SLICE) {
            long taken = 0;
            for (int lane = 0; lane < Block.SLICE; lane++) {
                taken |= 1L << slots[first + lane];
            }
            groups += Long.bitCount(taken);
        }
        return groups * Block.SLICE > MIXED * (firstState(block + 1) - firstState(block));
    }

    @Override
    public double sweptShare() { return share(sweepsCopy); }

@Override public double roughShare() { return share(roughPays); }

private double share(boolean[] blocks) { int count = 0; for (boolean swept : blocks) {
            count += swept ? 1 : 0;
        }
        // Which blocks were copied before the memory ran out is a matter of chance.
        return fits() ? (double) count / sweepsCopy.length : 0;
    }

    @Override
    public void backUp(int block, Sweep sweep, KernelSet kernels, Scratch scratch) {
        if (sweepsCopy[block] && !loaded[block]) {
 load(block);
}
if (sweepsCopy[block] && fits()) { copies[block].backUp(sweep);
        } else {
            stage.backUp(block, sweep, kernels, scratch);
        }
    }

    @Override
    public Layout layout() {
        return Layout.of(false, false);
    }







    @Override
    public boolean fits() {
        return spareBytes.get() >= 0;
    }

    @Override
    public CompressedRows block(int block) {
        return copies[block];
    }

    @Override
    public CompressedRows blockOf(int state) {
        return copies[stage.blockOf(state)];
    }


    @Override
    public RoughRows rough(int block) {
        return roughCopies[block];
    }

    @Override
    public int load(int block) {
        loaded[block] = true;
        return refresh(block);
    }

    @Override
    public int loadRough(int block) {
        roughLoaded[block] = true;
        return refreshRough(block);
    }

    private int refresh(int block) {
        int from = firstState(block);
        int to = firstState(block + 1);
        if (copies[block].rewards.length == 0) {
            copies[block] = new CompressedRows(from, to - from);
        }
        return fits() && !Arrays.equals(copied, from, to, slots(), from, to) ? copyChanges(block, copies[block]) : 0;
    }

    private int refreshRough(int block) {
        int from = firstState(block);
        int to = firstState(block + 1);
        if (roughCopies[block] == null) {
            roughCopies[block] = new RoughRows(from, to - from, RoughRows.length(copied.length));
        }
        RoughRows rows = roughCopies[block];
        int[] slots = slots();
        if (!fits() || (!rows.isEmpty() && Arrays.equals(roughCopied, from, to, slots, from, to))) {
            return 0;
        }
        RowCopier copier = Objects.requireNonNullElseGet(copiers.poll(), RowCopier::new);
        try {
            Block stored = stage.block(block).block();
            copier.open(stored);
            int read = 0;
            boolean replaced = !rows.isEmpty();
            for (int state = from; replaced && state < to; state++) {
                if (slots[state] != roughCopied[state]) {
                    copier.cells = 0;
                    copier.append(stored, state - from, slots[state]);
                    read += copier.cells;
                    replaced = rows.replace(state - from, copier.successors, copier.probabilities, copier.cells);
                }
            }
            if (!replaced) {
                copier.cells = 0;
                for (int state = from; state < to; state++) {
                    copier.append(stored, state - from, slots[state]);
                    copier.first[state - from + 1] = copier.cells;
                }
                long held = rows.bytes();
                rows.replaceAll(copier.first, copier.successors, copier.probabilities);
                spareBytes.addAndGet(held - rows.bytes());
                read += copier.cells;
            }
            System.arraycopy(slots, from, roughCopied, from, to - from);
            return read;
        } finally {
            copiers.add(copier);
            Reference.reachabilityFence(stage);
        }
    }



    private int copyChanges(int block, CompressedRows rows) {
        RowCopier copier = Objects.requireNonNullElseGet(copiers.poll(), RowCopier::new);
        try {
            Block stored = stage.block(block).block();
            copier.open(stored);
            int read = 0;
            int offset = 0;
            for (; offset < rows.rewards.length && overwrite(stored, copier, rows, offset); offset++) {
                read += copier.cells;
            }
            return offset == rows.rewards.length ? read : read + rewrite(stored, copier, rows, offset);
        } finally {
            copiers.add(copier);
            Reference.reachabilityFence(stage);
        }
    }

    /** Returns false if the state's new row is of another length than its old one. */
    private boolean overwrite(Block stored, RowCopier copier, CompressedRows rows, int offset) {
        int state = rows.firstState + offset;
        int slot = slots()[state];
        copier.cells = 0;
        if (slot == copied[state]) {
            return true;
        }
        double reward = copier.append(stored, offset, slot);
        int at = rows.first[offset];
        if (copier.cells != rows.first[offset + 1] - at) {
            return false;
        }
        copier.storeIn(rows, at);
        rows.rewards[offset] = reward;
        copied[state] = slot;
        return true;
    }

    /** All rows from this one on. Returns the cells that it read from the block. */
    private int rewrite(Block stored, RowCopier copier, CompressedRows rows, int start) {
        int[] slots = slots();
        int base = rows.first[start];
        int kept = 0;
        copier.cells = 0;
        for (int offset = start, state = rows.firstState + start; offset < rows.rewards.length; offset++, state++) {
            if (slots[state] == copied[state]) {
                copier.append(rows, rows.first[offset], rows.first[offset + 1]);
kept += rows.first[offset + 1] - rows.first[offset];
            } else {
                rows.rewards[offset] = copier.append(stored, offset, slots[state]);
                copied[state] = slots[state];
            }
            copier.first[offset + 1] = base + copier.cells;
        }
        int cells = base + copier.cells;
        int held = rows.successors.length;
        if (cells > held) {
            int room = cells + cells / 32;
            if (spareBytes.addAndGet(12L * (held - room)) < 0) {
                return 0;
            }
            rows.successors = Arrays.copyOf(rows.successors, room);
rows.probabilities = Arrays.copyOf(rows.probabilities, room);
}
System.arraycopy(copier.first, start + 1, rows.first, start + 1, rows.rewards.length - start);
        copier.storeIn(rows, base);
        return copier.cells - kept;
    }


}
