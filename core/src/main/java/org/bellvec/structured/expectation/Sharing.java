package org.bellvec.structured.expectation;

import java.util.List;
import java.util.Locale;
import org.bellvec.runtime.Memory;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Space;

/** Refuses an expectation that too few pairs share, before any work is spent on it. */
final class Sharing {
    /** Some hours of calls. */
    private static final double MOST_CALLS = 1e12;

    private static final String ADVICE =
            ". Let the formulas with shocks read fewer variables: name a postDecision(...) value, or split them into terms";

    private Sharing() {}

    /** Counts a table with a number for each point of the inputs, which takes a call for each outcome of the shocks. */
    static void requireRoom(Pairs pairs, String table, List<Axis> inputs, List<Axis> shocks) {
        double points = Space.count(inputs);
        double outcomes = Space.count(shocks);
        if (points > Memory.LONGEST_ARRAY || points * outcomes > MOST_CALLS) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s is too large: it has %.3g combinations of %s, each with %.3g outcomes%s",
                    table,
                    points,
                    inputs,
                    outcomes,
                    ADVICE));
        }
        pairs.take(table + ", over " + inputs + ",", Double.BYTES * points);
    }
}
