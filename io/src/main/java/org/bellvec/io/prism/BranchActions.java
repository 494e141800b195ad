package org.bellvec.io.prism;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The actions that a Markov chain's transitions name. They choose nothing, but tell repeats of a target apart. */
final class BranchActions {
    private final Map<String, String> distinct = new HashMap<>();
    private final List<String> names = new ArrayList<>();

    /** Transitions come in ascending order. */
    void put(int transition, String name) {
        if (!name.isEmpty()) {
            while (names.size() < transition) {
                names.add("");
            }
            names.add(distinct.computeIfAbsent(name, _ -> name));
        }
    }

    /** Empty text for a transition without one. */
    String get(int transition) {
        return transition < names.size() ? names.get(transition) : "";
    }
}
