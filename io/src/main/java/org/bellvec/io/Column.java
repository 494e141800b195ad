package org.bellvec.io;

import java.util.List;
import java.util.Locale;

/** A column that a reader looks for by name. Letter case, spaces, hyphens and underscores do not count. */
record Column(boolean required, List<String> names) {
    static Column required(String... names) {
        return new Column(true, List.of(names));
    }

    static Column optional(String... names) {
        return new Column(false, List.of(names));
    }

    String name() {
        return names.getFirst();
    }

    boolean matches(String header) {
        String key = key(header);
        return names.stream().anyMatch(name -> key(name).equals(key));
    }

    static String key(String header) {
        return header.toLowerCase(Locale.ROOT).replaceAll("[\\h_-]", "");
    }
}
