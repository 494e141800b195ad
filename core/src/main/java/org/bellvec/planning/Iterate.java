package org.bellvec.planning;

import java.util.function.Consumer;
import org.bellvec.simd.Change;

/** The current estimate of a fixed point, and room for the next. */
final class Iterate {
    private final Consumer<double[]> observer;
    private double[] values;
    private double[] spare;

    Iterate(double[] values) {
        this(values, _ -> {});
    }

    /** The observer sees each new estimate. */
    Iterate(double[] values, Consumer<double[]> observer) {
        this.observer = observer;
        this.values = values;
        spare = new double[values.length];
    }

    double[] values() {
        return values;
    }

    /** What {@link #values} held before the last sweep. Anyone may overwrite it and then {@link #swap}. */
    double[] spare() {
        return spare;
    }

    Change sweep(Backup backup) {
        Change change = backup.apply(values, spare);
        swap();
        return change;
    }

    void swap() {
        double[] held = values;
        values = spare;
        spare = held;
        observer.accept(values);
    }
}
