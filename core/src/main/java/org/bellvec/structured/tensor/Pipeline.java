package org.bellvec.structured.tensor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.bellvec.simd.Block;
import org.bellvec.simd.MaxPlusMatrix;
import org.bellvec.simd.SparseMatrix;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;
import org.jspecify.annotations.Nullable;

/** Lines up passes over an array, and keeps track of where its axes are. */
public final class Pipeline {
    /** Wider rows gain nothing, and their rewards would take more room. */
    private static final int WIDE = 256;

    /**
     * The axes that a pass leaves alone.
     *
     * @param columns those that lie side by side at the front
     * @param slabs the others
     */
    public record Layout(Space columns, Space slabs) {}

    private final List<Pass> passes = new ArrayList<>();
    private final Map<Axis, Integer> strides = new LinkedHashMap<>();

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

    /** The columns that a pass would have as the array lies now, if it works on these axes. */
    public List<Axis> columns(List<Axis> active) {
        List<Axis> front = new ArrayList<>();
        for (Axis axis : Space.without(axes(), active)) {
            if (Space.count(front) < WIDE && stride(axis) == Space.count(front)) {
                front.add(axis);
            }
        }
        return front;
    }

    /**
     * Readies the array for a pass that works on these axes. If its rows would be narrower than a vector, a transposition
     * comes first, which puts in front the axes that later passes leave alone longest.
     */
    public Layout arrange(List<Axis> active, List<List<Axis>> activeLater) {
        List<Axis> free = Space.without(axes(), active);
        if (Space.count(columns(active)) < Block.SLICE && Space.count(free) >= Block.SLICE) {
            ToLongFunction<Axis> idle = axis -> activeLater.stream()
                    .takeWhile(later -> !later.contains(axis))
                    .count();
            Space front = new Space(free.reversed().stream()
                    .sorted(Comparator.comparingLong(idle).reversed())
                    .toList());
            Space back = new Space(Space.without(axes(), free));
            add(new Pass.Transposition(front.offsets(this::stride), back.offsets(this::stride)), front, back);
        }
        List<Axis> columns = columns(active);
        return new Layout(new Space(columns), new Space(Space.without(free, columns)));
    }

    /** Replaces the axes of a matrix's columns by those of its rows. The step may be the last of those, and is then no axis. */
    public void multiply(Layout layout, SparseMatrix matrix, Space rows, Space columns) {
        Space own = new Space(Space.without(rows.axes(), Space.only(Axis.Kind.STEP, rows.axes())));
        Pass product = new Pass.Product(
                matrix.moved(columns.offsets(this::stride), rows.offsets(this::stride)),
                rows.size() / own.size(),
                layout.columns.size(),
                own.size(),
                layout.slabs.offsets(this::stride));
        add(product, layout.columns, own, layout.slabs);
    }

    /** The matrix has these rows, for each step or for all, and its sources are offsets by {@link #stride}. */
    public void maximize(Layout layout, MaxPlusMatrix matrix, Space rows, Space rewards, @Nullable Axis step) {
        Pass maximum = new Pass.Maximum(
                matrix,
                layout.columns.size(),
                rows.size(),
                layout.slabs.offsets(this::stride),
                layout.slabs.offsets(rewards::stride),
                rewards.stride(step));
        add(maximum, layout.columns, rows, layout.slabs);
    }

    private void add(Pass pass, Space... parts) {
        passes.add(pass);
        Space result =
                new Space(Stream.of(parts).flatMap(part -> part.axes().stream()).toList());
        strides.clear();
        result.axes().forEach(axis -> strides.put(axis, result.stride(axis)));
    }
}
