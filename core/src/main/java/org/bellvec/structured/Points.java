package org.bellvec.structured;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.bellvec.runtime.Memory;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.Domain;

/**
 * The ascending values that a variable can take. Immutable.
 *
 * <p>On a <i>grid</i>, a value between two points is split linearly between them. On a range or among names it is an error.
 */
public final class Points {
    final Domain domain;

    // Shared with the domain, since formulas may read them.
    private final double[] values;
    private final List<String> names;

    private Points(double[] values, List<String> names, boolean isGrid) {
        domain = new Domain(values, names, isGrid);
        this.values = values;
        this.names = names;
    }

    /** The whole numbers from {@code first} to {@code last}, both included. */
    public static Points range(int first, int last) {
        double[] values = allocate(last - (long) first + 1);
        Arrays.setAll(values, i -> first + i);
        return new Points(values, List.of(), false);
    }

    /** A grid of equal steps that includes both ends. A single point lies midway. */
    public static Points evenlySpaced(double low, double high, int count) {
        double[] values = allocate(count);
        Arrays.setAll(values, i -> count == 1 ? (low + high) / 2 : (low * (count - 1 - i) + high * i) / (count - 1));
        if (count > 1) {
            values[0] = low;
            values[count - 1] = high;
        }
        return new Points(values, List.of(), true);
    }

    private static double[] allocate(long count) {
        if (count < 1 || count > Memory.LONGEST_ARRAY) {
            throw new IllegalArgumentException(
                    "There must be from 1 to " + Memory.LONGEST_ARRAY + " points, not " + count);
        }
        Memory.requireHeap("A range of " + count + " points", 2.0 * Double.BYTES * (double) count);
        return new double[(int) count];
    }

    /** A grid of these values, which must ascend. */
    public static Points of(double... values) {
        return new Points(values.clone(), List.of(), true);
    }

    /** Distinct names without commas, brackets or equals signs. Their values are 0, 1 and so on. */
    public static Points named(String... names) {
        for (String name : names) {
            Definition.requirePlain(name);
        }
        List<String> list = List.of(names);
        if (list.stream().distinct().count() < names.length) {
            throw new IllegalArgumentException("A name comes twice among " + list);
        }
        return new Points(IntStream.range(0, names.length).asDoubleStream().toArray(), list, false);
    }

    /** The grid of an increasing function's values at these points. */
    public Points map(DoubleUnaryOperator increasing) {
        return new Points(Arrays.stream(values).map(increasing).toArray(), List.of(), true);
    }

    /** How many there are. */
    public int size() {
        return values.length;
    }

    /** One of the values, counted from 0. */
    public double get(int index) {
        return values[Objects.checkIndex(index, values.length)];
    }

    double valueOf(String name) {
        int index = names.indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException("'" + name + "' is not among " + this);
        }
        return index;
    }

    @Override
    public String toString() {
        return domain.toString();
    }
}
