package org.bellvec.structured.definition;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What is stated of an event in continuous time.
 *
 * @param moves the next values of the parts of the state that it changes
 * @param lumpSums what it pays each time
 */
public record EventRules(String name, Rule rate, Map<Axis, Rule> moves, Payments lumpSums) {
    public List<Rule> all() {
        return Stream.of(List.of(rate), moves.values(), lumpSums.all())
                .flatMap(Collection::stream)
                .toList();
    }
}
