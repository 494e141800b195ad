package org.bellvec.structured.tensor;

import static org.bellvec.structured.definition.Space.count;
import static org.bellvec.structured.definition.Space.union;
import static org.bellvec.structured.definition.Space.without;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.bellvec.simd.Block;
import org.bellvec.simd.MaxPlusMatrix;
import org.bellvec.simd.SparseMatrix;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.jspecify.annotations.Nullable;

/** Lines up passes over an array, and keeps track of where its axes are. The first pass that maximises applies the discount. */
public final class Pipeline {
    /** Wider rows gain nothing, and their rewards would take more room. */
    private static final int WIDE = 256;

    /** The entries of a batch. Two such arrays, and two of actions, fit in the second-level cache. */
    private static final int LARGEST_BATCH = 24_000;

    /** Neighbours that a batch takes together, so that it uses the cache lines that it reads. */
    private static final int SHORTEST_RUN = 32;

    /** With fewer, threads would be idle. */
    private static final int FEWEST_BATCHES = 8;

    /**
     * The axes that a pass leaves alone.
     *
     * @param columns those that lie side by side at the front
     * @param slabs the others
     * @param rowsLast whether the result's slowest axes are the pass's rows, and not the slabs
     */
    public record Layout(Space columns, Space slabs, boolean rowsLast) {
        private Space[] around(Space rows) {
            return rowsLast ? new Space[] {columns, slabs, rows} : new Space[] {columns, rows, slabs};
        }
    }

    private final List<Pass> passes = new ArrayList<>();
    private final Map<Axis, Integer> strides = new LinkedHashMap<>();
    private Space batches = new Space(List.of());
    private boolean hasFused;
    private boolean hasDiscounted;

    /** An axis that is among the {@code copies} goes by its source's name. Where two then have one name, only their diagonal is read. */
    public Pipeline(Space input, Map<Axis, Axis> copies) {
        input.axes().forEach(axis -> strides.merge(copies.getOrDefault(axis, axis), input.stride(axis), Integer::sum));
    }

    public List<Pass> passes() {
        return List.copyOf(passes);
    }

    /** Of the latest result, with the fastest first. */
    public List<Axis> axes() {
        return List.copyOf(strides.keySet());
    }

    /** 0 for a variable that is not an axis. */
    public int stride(Axis axis) {
        return strides.getOrDefault(axis, 0);
    }

    /** Fuses as many neighbouring operations as it can. Returns false if one would take too much room. */
    public boolean append(List<? extends Operation> operations) {
        for (int from = 0, to; from < operations.size(); from = to) {
            to = operations.size();
            List<Axis> batchAxes = batchAxes(axes(), this::stride, operations.subList(from, to));
            boolean leads = batchAxes.isEmpty() && leadsFusion(operations.subList(from, to));
            to = leads ? from + 1 : to;
            while (batchAxes.isEmpty() && to > from + 1) {
                batchAxes = batchAxes(axes(), this::stride, operations.subList(from, --to));
            }
            batches = new Space(batchAxes);
            int[] starts = batches.offsets(this::stride);
            batchAxes.forEach(strides::remove);
            int first = passes.size();
            for (int i = from; i < to; i++) {
                boolean rowsLast = leads || (batchAxes.isEmpty() && hasFused && worksOnSlowest(operations.get(i)));
                if (!operations.get(i).appendTo(this, arrange(operations.subList(i, operations.size()), rowsLast))) {
                    return false;
                }
            }
            if (!batchAxes.isEmpty()) {
                Pass fusion = new Fusion(passes.subList(first, passes.size()), starts);
                passes.subList(first, passes.size()).clear();
                add(fusion, new Space(axes()), batches);
                hasFused = true;
            }
        }
        return true;
    }

    private boolean worksOnSlowest(Operation operation) {
        return !strides.isEmpty() && operation.active().contains(axes().getLast());
    }

    /**
     * Whether the first works on the slowest axis, and all the others can then be fused over its rows. Threads share an array by its
     * slowest axis, so each then finds in its own cache what it wrote in the pass before.
     */
    private boolean leadsFusion(List<? extends Operation> coming) {
        Operation first = coming.getFirst();
        if (!worksOnSlowest(first)) {
            return false;
        }
        List<Axis> after = union(without(axes(), first.active()), first.rows());
        List<Axis> batchAxes = batchAxes(
                after, axis -> count(after.subList(0, after.indexOf(axis))), coming.subList(1, coming.size()));
        return !batchAxes.isEmpty() && batchAxes.contains(after.getLast());
    }

    /** The slowest axes that none of the operations works on, as many as make a batch small. Empty if they are not worth fusing. */
    private static List<Axis> batchAxes(
            List<Axis> start, ToDoubleFunction<Axis> stride, List<? extends Operation> fused) {
        List<Axis> axes = start;
        List<Axis> idle = new ArrayList<>();
        axes.stream().filter(axis -> stride.applyAsDouble(axis) >= SHORTEST_RUN).forEach(idle::add);
        double largest = count(axes);
        double leastFree = largest;
        for (Operation operation : fused) {
            idle.removeAll(operation.active());
            leastFree = Math.min(leastFree, count(without(axes, operation.active())));
            axes = union(without(axes, operation.active()), operation.rows());
            largest = Math.max(largest, count(axes));
        }
        List<Axis> taken = new ArrayList<>();
        while (!idle.isEmpty() && largest / count(taken) > LARGEST_BATCH) {
            taken.addFirst(idle.removeLast());
        }
        boolean pays = fused.size() > 1
                && largest / count(taken) <= LARGEST_BATCH
                && count(taken) >= FEWEST_BATCHES
                && leastFree / count(taken) >= SHORTEST_RUN;
        return pays ? taken : List.of();
    }

    /** The columns that a pass would have as the array lies now, if it works on these axes. */
    private List<Axis> columns(List<Axis> active) {
        List<Axis> front = new ArrayList<>();
        for (Axis axis : without(axes(), active)) {
            if (count(front) < WIDE && stride(axis) == count(front)) {
                front.add(axis);
            }
        }
        return front;
    }

    /**
     * Readies the array for the first of these operations. If its rows would be narrower than a vector, or narrow and soon in need of it
     * anyway, a transposition puts in front the axes that the operations leave alone longest.
     */
    private Layout arrange(List<? extends Operation> coming, boolean rowsLast) {
        List<Axis> active = coming.getFirst().active();
        List<Axis> free = without(axes(), active);
        List<Axis> columns = columns(active);
        boolean soon = coming.size() > 1
                && !columns.isEmpty()
                && coming.get(1).active().contains(columns.getFirst());
        int enough = soon ? SHORTEST_RUN : Block.SLICE;
        if (count(columns) < enough && count(free) >= enough) {
            Map<Axis, Integer> nextUse = new HashMap<>();
            for (int i = coming.size() - 1; i > 0; i--) {
                for (Axis axis : coming.get(i).active()) {
                    nextUse.put(axis, i);
                }
            }
            List<Axis> ordered = new ArrayList<>(free.reversed());
            ordered.sort(Comparator.comparingInt(axis -> -nextUse.getOrDefault(axis, coming.size())));
            Space front = new Space(ordered);
            Space back = new Space(without(axes(), free));
            add(new TiledPass.Transposition(front.offsets(this::stride), back.offsets(this::stride)), front, back);
            columns = columns(active);
        }
        return new Layout(new Space(columns), new Space(without(without(axes(), active), columns)), rowsLast);
    }

    /** Replaces the axes of a matrix's columns by those of its rows. The step may be the last of those, and is then no axis. */
    public void multiply(Layout layout, SparseMatrix matrix, Space rows, Space columns) {
        Space own = new Space(without(rows.axes(), Space.only(Axis.Kind.STEP, rows.axes())));
        Pass product = new TiledPass.Product(
                matrix.moved(columns.offsets(this::stride), rows.offsets(this::stride)),
                rows.size() / own.size(),
                shape(layout, own));
        add(product, layout.around(own));
    }

    /** The matrix has these rows, for each step or for all, and its sources are offsets by {@link #stride}. */
    public void maximize(Layout layout, MaxPlusMatrix matrix, Space rows, Space rewards, @Nullable Axis step) {
        Pass maximum = new TiledPass.Maximum(
                matrix,
                shape(layout, rows),
                new TiledPass.RewardOffsets(
                        rewards.stride(step), batches.offsets(rewards::stride), layout.slabs.offsets(rewards::stride)),
                !hasDiscounted);
        hasDiscounted = true;
        add(maximum, layout.around(rows));
    }

    private TiledPass.Shape shape(Layout layout, Space rows) {
        return new TiledPass.Shape(
                layout.columns.size(), rows.size(), layout.slabs.offsets(this::stride), layout.rowsLast);
    }

    private void add(Pass pass, Space... parts) {
        passes.add(pass);
        strides.clear();
        int stride = 1;
        for (Space part : parts) {
            for (Axis axis : part.axes()) {
                strides.put(axis, stride);
                stride *= axis.size();
            }
        }
    }
}
