package org.bellvec.structured.definition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The terms of the reward that a problem pays, and of those that it only knows by name. */
public final class Payments {
    /** In place of a name, for what is paid. */
    public static final String PAID = "";

    private final Map<String, List<Rule>> terms = new LinkedHashMap<>();

    public List<Rule> of(String name) {
        return terms.getOrDefault(name, List.of());
    }

    public List<Rule> all() {
        return terms.values().stream().flatMap(List::stream).toList();
    }

    Set<String> names() {
        return terms.keySet();
    }

    void add(String name, Rule term) {
        terms.computeIfAbsent(name, _ -> new ArrayList<>()).add(term);
    }
}
