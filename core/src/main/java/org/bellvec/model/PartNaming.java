package org.bellvec.model;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Labels such as {@code (3,high)} for combinations of some parts, with the first changing fastest.
 *
 * @param kept the numbers of the combinations that have a label, unless all do
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record PartNaming(List<Labels.Part> parts, int @Nullable [] kept) implements Naming {
    int combination(int index) {
        return kept == null ? index : kept[index];
    }

    int indexOfCombination(int combination) {
        return kept == null ? combination : Math.max(-1, Arrays.binarySearch(kept, combination));
    }

    @Override
    public String name(int index) {
        return join(index, parts.size() == 1 ? new StringJoiner("") : new StringJoiner(",", "(", ")"), false);
    }

    String describe(int index) {
        return join(index, new StringJoiner(", ", "(", ")"), true);
    }

    private String join(int index, StringJoiner text, boolean withNames) {
        int left = combination(index);
        for (Labels.Part part : parts) {
            text.add((withNames ? part.name() + "=" : "")
                    + part.labels().name(left % part.labels().size()));
            left /= part.labels().size();
        }
        return text.toString();
    }

    /** The brackets may be left out, and each part may follow its name and an equals sign. */
    @Override
    public int indexOf(String name) {
        boolean bracketed = name.startsWith("(") && name.endsWith(")");
        List<String> items = List.of((bracketed ? name.substring(1, name.length() - 1) : name).split(",", -1));
        if (items.size() != parts.size()) {
            return -1;
        }
        int index = 0;
        for (int i = parts.size() - 1; i >= 0; i--) {
            Labels labels = parts.get(i).labels();
            int point = labels.indexOf(itemFor(parts.get(i).name(), items, i).strip())
                    .orElse(-1);
            if (point < 0) {
                return -1;
            }
            index = index * labels.size() + point;
        }
        return indexOfCombination(index);
    }

    private static String itemFor(String part, List<String> items, int place) {
        for (String item : items) {
            int equals = item.indexOf('=');
            if (equals >= 0 && item.substring(0, equals).strip().equalsIgnoreCase(part)) {
                return item.substring(equals + 1);
            }
        }
        return items.get(place);
    }
}
