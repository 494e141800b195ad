package org.bellvec.structured.definition;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.bellvec.model.Labels;
import org.bellvec.runtime.Memory;
import org.jspecify.annotations.Nullable;

/** All combinations of some variables' points, numbered with the first changing fastest. */
public final class Space {
    private final List<Axis> axes;
    private final int[] strides;
    private final int size;

    public Space(Collection<Axis> variables) {
        axes = List.copyOf(variables);
        if (count(axes) > Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "There are %.3g combinations of %s, and the limit is %d",
                    count(axes),
                    this,
                    Memory.LONGEST_ARRAY));
        }
        strides = new int[axes.size()];
        int product = 1;
        for (int axis = 0; axis < strides.length; axis++) {
            strides[axis] = product;
            product *= axes.get(axis).size();
        }
        size = product;
    }

    public static double count(List<Axis> variables) {
        double count = 1;
        for (int i = 0; i < variables.size(); i++) {
            count *= variables.get(i).size();
        }
        return count;
    }

    /** The variables of all these lists, none of which has one twice. */
    @SafeVarargs
    public static List<Axis> union(List<Axis>... lists) {
        List<Axis> all = new ArrayList<>();
        for (List<Axis> list : lists) {
            all.addAll(without(list, all));
        }
        return all;
    }

    public static List<Axis> without(List<Axis> all, List<Axis> dropped) {
        List<Axis> kept = new ArrayList<>(all);
        kept.removeAll(dropped);
        return kept;
    }

    public static List<Axis> only(Axis.Kind kind, List<Axis> all) {
        List<Axis> kept = new ArrayList<>(all);
        kept.removeIf(variable -> variable.kind != kind);
        return kept;
    }

    public List<Axis> axes() {
        return axes;
    }

    public int size() {
        return size;
    }

    /** 0 for a variable that is not an axis. */
    public int stride(@Nullable Axis variable) {
        int axis = variable == null ? -1 : axes.indexOf(variable);
        return axis < 0 ? 0 : strides[axis];
    }

    public int coordinate(int index, Axis variable) {
        return index / stride(variable) % variable.size();
    }

    /** For each combination, the sum of its coordinates times these strides. */
    public int[] offsets(ToIntFunction<Axis> otherStrides) {
        int[] offsets = new int[size];
        for (int axis = 0; axis < strides.length; axis++) {
            int step = otherStrides.applyAsInt(axes.get(axis));
            int stride = strides[axis];
            int end = stride * axes.get(axis).size();
            // What is done so far is repeated, so its length doubles.
            for (int done = stride; done < end; done += Math.min(done, end - done)) {
                int count = Math.min(done, end - done);
                System.arraycopy(offsets, 0, offsets, done, count);
                if (step != 0) {
                    raise(offsets, done, done + count, done / stride * step);
                }
            }
        }
        return offsets;
    }

    private static void raise(int[] offsets, int from, int to, int step) {
        for (int i = from; i < to; i++) {
            offsets[i] += step;
        }
    }

    public List<Labels.Part> parts() {
        return axes.stream()
                .map(axis -> new Labels.Part(axis.name(), axis.domain().labels()))
                .toList();
    }

    /** Such as "wealth=0.01, income=1". */
    public String describe(int index) {
        return axes.stream()
                .map(axis -> axis + "=" + axis.domain().labels().name(coordinate(index, axis)))
                .collect(Collectors.joining(", "));
    }

    @Override
    public String toString() {
        return axes.stream().map(Axis::name).collect(Collectors.joining(", "));
    }
}
