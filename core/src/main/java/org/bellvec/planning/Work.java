package org.bellvec.planning;

import java.util.List;
import org.bellvec.runtime.Meter;

/**
 * What a solve did, and what each part of it cost. The unit is one transition read by a kernel in line with its neighbours, and slower
 * kinds of reading count more. The count is the same on any number of threads and with any kernels. It follows time only roughly, and
 * both it and the names may change in any release. The separate checker's work is left out.
 *
 * @param parts in the order that they first ran
 */
public record Work(List<Part> parts) {
    /**
     * A method, a solver for a policy's values, or a step of preparation.
     *
     * @param name its usual name in the field, such as "value iteration"
     * @param runs how often it ran: for a method, its iterations
     * @param cost its own work, without that of the parts that it ran
     */
    public record Part(String name, long runs, long cost) {}

    /** Copies the list. */
    public Work {
        parts = List.copyOf(parts);
    }

    static Work of(List<Meter.Reading> readings) {
        return new Work(readings.stream()
                .map(reading -> new Part(reading.name(), reading.runs(), Math.round(reading.work())))
                .toList());
    }

    /** The sum of the parts' costs. */
    public long total() {
        return parts.stream().mapToLong(Part::cost).sum();
    }
}
