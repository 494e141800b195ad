package org.bellvec.model;

import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Named sets of a model's states. Immutable. */
public final class StateSets {
    private static final StateSets NONE = new StateSets(Map.of());

    private final Map<String, BitSet> sets;

    private StateSets(Map<String, BitSet> sets) {
        this.sets = sets;
    }

    /** No sets. */
    public static StateSets none() {
        return NONE;
    }

    /** Copies of the given sets, in the map's order. */
    public static StateSets of(Map<String, BitSet> sets) {
        Map<String, BitSet> copy = new LinkedHashMap<>();
        sets.forEach((name, states) -> copy.put(name, (BitSet) states.clone()));
        return new StateSets(copy);
    }

    /** The names of the sets. */
    public List<String> names() {
        return List.copyOf(sets.keySet());
    }

    /**
     * A copy of one set.
     *
     * @throws IllegalArgumentException if there is no such set, with the names that there are
     */
    public BitSet get(String name) {
        BitSet states = sets.get(name);
        if (states == null) {
            throw new IllegalArgumentException("The model has no set of states '" + name + "'. It has "
                    + (sets.isEmpty() ? "none" : String.join(", ", sets.keySet())));
        }
        return (BitSet) states.clone();
    }
}
