package org.bellvec.structured.events;

import java.util.List;
import java.util.function.Predicate;
import org.bellvec.structured.batch.ActionRuns;
import org.bellvec.structured.batch.Pairs;
import org.bellvec.structured.definition.Axis;
import org.bellvec.structured.definition.Definition;
import org.bellvec.structured.definition.EventRules;
import org.bellvec.structured.definition.Rule;
import org.bellvec.structured.definition.Space;

/** Some parts of the action, with the events and the terms that read them. One group has no parts, and those that read none. */
record Group(int options, int stride, ActionRuns allowed, List<EventRules> events, List<List<Rule>> terms) {
    /** The terms are by name of the rewards. */
    static Group of(Pairs pairs, List<Axis> parts, ActionRuns allowed, List<String> names) {
        Definition definition = pairs.definition;
        Predicate<List<Rule>> belong = rules -> {
            List<Axis> read = Space.only(Axis.Kind.ACTION, definition.scopeOf(rules));
            return read.isEmpty() == parts.isEmpty() && parts.containsAll(read);
        };
        return new Group(
                (int) Space.count(parts),
                parts.isEmpty() ? 1 : pairs.actions.stride(parts.getFirst()),
                allowed,
                definition.events.stream()
                        .filter(event -> belong.test(event.all()))
                        .toList(),
                names.stream()
                        .map(name -> definition.rewards.of(name).stream()
                                .filter(term -> belong.test(List.of(term)))
                                .toList())
                        .toList());
    }

    int optionOf(int action) {
        return action / stride % options;
    }
}
