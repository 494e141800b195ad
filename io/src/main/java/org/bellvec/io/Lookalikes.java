package org.bellvec.io;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds a state without rows that is probably another state misspelt, such as {@code 1.0} beside {@code 1}. */
final class Lookalikes {
    private static final Pattern NUMBER =
            Pattern.compile("[+-]?(\\d{1,100}[.,]?\\d{0,100}|[.,]\\d{1,100})([eE][+-]?\\d{1,4})?");

    private static final Pattern SPACES = Pattern.compile("\\h+");

    record Pair(int withoutRows, int other) {}

    private Lookalikes() {}

    static Optional<Pair> find(LabelTable states, BitSet hasRows) {
        if (states.allPlainNumbers() || hasRows.cardinality() == states.size()) {
            return Optional.empty();
        }
        Map<String, Integer> withoutRows = new HashMap<>();
        for (int id = hasRows.nextClearBit(0); id < states.size(); id = hasRows.nextClearBit(id + 1)) {
            withoutRows.putIfAbsent(essence(states.text(id)), id);
        }
        for (int id = 0; id < states.size(); id++) {
            int suspect = withoutRows.getOrDefault(essence(states.text(id)), id);
            if (suspect != id) {
                return Optional.of(new Pair(suspect, id));
            }
        }
        return Optional.empty();
    }

    private static String essence(String label) {
        return NUMBER.matcher(label).matches()
                ? new BigDecimal(label.replace(',', '.')).stripTrailingZeros().toString()
                : SPACES.matcher(Normalizer.normalize(label, Normalizer.Form.NFC))
                        .replaceAll(" ")
                        .toLowerCase(Locale.ROOT);
    }
}
